"""The `xblast-server` command."""

import json
import logging
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import fields
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, TextIO, TypeVar

import click

from xblast_protocol.address import DEFAULT_PORT

from .games.grid import MapError
from .lobby.limits import Limits
from .logs import configure_logging, log
from .maps.catalogue import load_games, load_map
from .net import server
from .net.options import Options
from .net.sockets import StartupError
from .simulate import checksums, read_scripts

_Command = TypeVar("_Command", bound=Callable[..., Any])
_PORT = click.IntRange(0, 65535)
_COUNT = click.IntRange(0)
_AMOUNT = click.FloatRange(0, 1e9)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _flag(name: str, default: Any, text: str, **extra: Any) -> Callable[[_Command], _Command]:
    """A flag that is also an environment variable."""
    variable = "XBLAST_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(
        name,
        default=default,
        help=text,
        envvar=variable,
        show_envvar=True,
        show_default=True,
        **extra,
    )


def _admin_flags(command: _Command) -> _Command:
    host = _flag("--admin-host", "127.0.0.1", "The address of the admin port.")
    return host(_flag("--admin-port", 9016, "For health and metrics.", type=_PORT)(command))


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="xblast", prog_name="xblast-server")
@_flag("--host", "", "The address to listen on; all interfaces if not given.")
@_flag("--port", DEFAULT_PORT, "The game's TCP port; 0 picks a free one.", type=_PORT)
@_admin_flags
@_flag("--no-admin", False, "Open no admin port.", is_flag=True)
@_flag("--password", None, "What clients must give. The variable keeps it out of `ps`.")
@_flag("--tls-cert", None, "A PEM certificate chain, which turns TLS on.", type=_FILE)
@_flag("--tls-key", None, "Its key, if that is in another file.", type=_FILE)
@_flag(
    "--maps",
    None,
    "A folder of your own Tiled maps, or one map.",
    type=click.Path(exists=True, path_type=Path),
)
@_flag("--lockstep", False, "Allow rooms that run as fast as their bots answer.", is_flag=True)
@_flag("--replays", None, "A folder to save every match in.", type=click.Path(path_type=Path))
@_flag("--replays-max-mb", 0, "Delete the oldest replays beyond this; 0 keeps all.", type=_AMOUNT)
@_flag("--drain-timeout", 200, "Seconds that matches get to finish after SIGTERM.", type=_AMOUNT)
@_flag("--max-connections", Limits.max_connections, "In all.", type=click.IntRange(1))
@_flag(
    "--max-per-address",
    Limits.max_per_address,
    "Connections and held seats for each address; 0 turns off every limit by address.",
    type=_COUNT,
)
@_flag("--max-rooms", Limits.max_rooms, "In all.", type=click.IntRange(1))
@_flag("--max-spectators", Limits.max_spectators, "For each room.", type=_COUNT)
@_flag("--stop-on-eof", False, "Stop when standard input closes.", is_flag=True)
@_flag("--log-format", "text", "How log lines look.", type=click.Choice(["text", "json"]))
@_flag("--log-level", "info", "What is logged.", type=click.Choice(["info", "warning", "error"]))
@click.pass_context
def command(context: click.Context, /, log_format: str, log_level: str, **flags: Any) -> None:
    """Serve XBlast. With no command, runs the server."""
    if context.invoked_subcommand is not None:
        return
    json_logs = log_format == "json"
    configure_logging(json_logs, log_level)
    limits = Limits(**{field.name: flags.pop(field.name) for field in fields(Limits)})
    try:
        games, warnings = load_games(flags.pop("maps"))
        for warning in warnings:
            log("map_warning", logging.WARNING, message=warning)
        server.run(Options(limits=limits, json_logs=json_logs, **flags), games)
    except (StartupError, MapError) as error:
        raise click.ClickException(str(error)) from None


@command.command()
@click.argument("file", type=click.File(encoding="utf-8-sig"))
def simulate(file: TextIO) -> None:
    """Play each scripted game in FILE, and print its name and every frame's CRC-32."""
    try:
        scripts = read_scripts(file)
    except ValueError as error:
        raise click.ClickException(f"{file.name}: {error}") from None
    for script in scripts:
        click.echo(checksums(script))


@command.command("check-map")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print what was found as JSON.")
def check_map(file: Path, as_json: bool) -> None:
    """Say what is in a Tiled map, or what is wrong with it."""
    try:
        loaded = load_map(file)
    except MapError as error:
        raise click.ClickException(str(error)) from None
    width, height = loaded.grid.width, loaded.grid.height
    if as_json:
        found = {"game": loaded.kind.id, "width": width, "height": height, "roles": loaded.roles}
        click.echo(json.dumps(found))
    else:
        click.echo(f"A map for {loaded.kind.title}, {width} x {height}, with:")
        for role, count in loaded.roles.items():
            click.echo(f"{count:6} {role}")
    for warning in loaded.warnings:
        click.echo(f"warning: {warning}", err=True)


@command.command()
@_admin_flags
def health(admin_host: str, admin_port: int) -> None:
    """Exit with 0 if the server on this machine is well."""
    host = "localhost" if admin_host in ("", "0.0.0.0", "::") else admin_host
    try:
        with closing(HTTPConnection(host, admin_port, timeout=3)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
    except (OSError, HTTPException) as error:
        raise click.ClickException(f"unhealthy: {host} port {admin_port}: {error}") from None
    if response.status != 200:
        raise click.ClickException(f"unhealthy: {response.status} {response.reason}")
    click.echo("ok")


def main() -> None:
    try:
        command(prog_name="xblast-server", standalone_mode=False)
    except click.ClickException as error:
        click.echo(f"xblast-server: {error.format_message()}", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
