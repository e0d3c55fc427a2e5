from time import monotonic

from aiohttp.test_utils import TestClient, TestServer

from tests.support.games import GAMES
from xblast_server.lobby.limits import Limits
from xblast_server.lobby.lobby import Lobby
from xblast_server.net.admin import admin_app
from xblast_server.net.ticker import Ticker


async def test_health_fails_once_ticks_have_stopped():
    lobby = Lobby(GAMES, Limits(), monotonic())
    ticker = Ticker(lobby)
    async with TestClient(TestServer(admin_app(lobby, ticker))) as client:
        assert (await client.get("/healthz")).status == 200
        ticker.stop()
        ticker.last_wake -= 3
        assert (await client.get("/healthz")).status == 503
