"""The `xblast` command."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from xblast_protocol import Rooms
from xblast_protocol.address import Address
from xblast_protocol.text import MAX_NAME_LENGTH, clean_text

from .client import connect
from .errors import ClientError

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _address(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    try:
        return None if typed is None else str(Address.parse(typed))
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _access_options(command: _Command) -> _Command:
    """Adds the keyword arguments of `connect`."""
    options = [
        click.option("--password", envvar="XBLAST_PASSWORD", help="The server's password."),
        click.option(
            "--ca",
            type=click.Path(exists=True, dir_okay=False),
            help="A private authority's certificate, to trust for a tls:// address.",
        ),
    ]
    for option in options:
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="xblast", prog_name="xblast")
def command() -> None:
    """XBlast's clients. An ADDRESS is host, host:port or [::1]:port, after tls:// for TLS."""


@command.command()
@click.argument("address", callback=_address)
@_access_options
def rooms(address: str, **access: Any) -> None:
    """List a server's public rooms."""

    async def fetch() -> Rooms:
        async with connect(address, **access) as client:
            return await client.rooms()

    answer = asyncio.run(fetch())
    if not answer.rooms:
        click.echo(f"There are no public rooms on {address}.")
        return
    table = Table("Code", "Game", "Level", "Host", "Seats", "Bots", "Watching", "State", box=None)
    for room in answer.rooms:
        seats = f"{room.people + room.bots}/{room.seats}"
        cells = [room.code, room.game, room.level, room.host_name, seats, room.bots]
        cells += [room.spectators, "playing" if room.playing else "waiting"]
        table.add_row(*(Text(clean_text(str(cell), MAX_NAME_LENGTH)) for cell in cells))
    Console(width=None if sys.stdout.isatty() else 200).print(table)
    if answer.total > len(answer.rooms):
        click.echo(f"And {answer.total - len(answer.rooms)} more.")


def main() -> None:
    try:
        command(prog_name="xblast", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        click.echo(f"xblast: {error.format_message()}", err=True)
        sys.exit(error.exit_code)
    except ClientError as error:
        sys.exit(f"xblast: {error}")
    except click.Abort:
        sys.exit(130)
