"""Starts everything, serves until told to stop, and stops everything."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack
from time import monotonic

from xblast_protocol.address import DEFAULT_PORT, Address

from ..lobby.lobby import Lobby
from ..lobby.settings import Games
from ..logs import log
from .options import Options
from .sockets import BACKLOG, listen, port_of, raise_descriptor_limit
from .tcp import TcpLink
from .ticker import Ticker

_FAREWELL = 0.1  # For the last error to reach clients.


def run(options: Options, games: Games) -> None:
    """Serve until a signal comes. Raises `StartupError`."""
    if sys.platform == "win32":
        asyncio.run(_serve(options, games))
    else:
        import uvloop

        uvloop.run(_serve(options, games))


async def _serve(options: Options, games: Games) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    if options.stop_on_eof:
        _at_end_of_input(lambda: loop.call_soon_threadsafe(stop.set))
    raise_descriptor_limit()
    lobby = Lobby(games, options.limits, monotonic())
    async with AsyncExitStack() as stack:
        sockets = listen(options.host, options.port, "--port")
        port = port_of(sockets)
        for sock in sockets:
            server = await loop.create_server(lambda: TcpLink(lobby), sock=sock, backlog=BACKLOG)
            stack.callback(server.close)
        stack.callback(Ticker(lobby).stop)
        log("listening", host=options.host or "*", port=port)
        if not options.json_logs:
            _say_how_to_join(options, port)
        await stop.wait()
        lobby.shut_down(monotonic())
        await asyncio.sleep(_FAREWELL)
    log("stopped")


def _at_end_of_input(action: Callable[[], object]) -> None:
    def wait() -> None:
        while os.read(0, 4096):
            pass
        action()

    threading.Thread(target=wait, daemon=True).start()


def _say_how_to_join(options: Options, port: int) -> None:
    everywhere = options.host in ("", "0.0.0.0", "::")
    address = Address("localhost" if everywhere else options.host.strip("[] "), port)
    typed = str(address).removesuffix(f":{DEFAULT_PORT}")
    print(f"\nXBlast is ready.\n  Play:           xblast play {typed}")
    print(f"  See the rooms:  xblast rooms {typed}")
    if everywhere:
        print("  From elsewhere, use this machine's name or address in place of localhost.")
    print(flush=True)
