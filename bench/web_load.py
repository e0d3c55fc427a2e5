"""The load of `xblast load`, over WebSockets, for `bench.capacity`."""

import asyncio
import json
from random import Random

import aiohttp
import click
import uvloop

from xblast_server.net.sockets import raise_descriptor_limit


async def listen(socket: aiohttp.ClientWebSocketResponse) -> None:
    async for message in socket:
        if message.type is aiohttp.WSMsgType.TEXT:
            event = json.loads(message.data)
            if event["type"] == "ping":
                await socket.send_json({"type": "pong", "n": event["n"]})
            elif event["type"] == "end":
                await socket.send_json({"type": "ready"})


async def load(url: str, rooms: int, seconds: float) -> None:
    loop, random, sockets, listeners = asyncio.get_running_loop(), Random(1), [], []
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        for _ in range(rooms):
            request = {"type": "create", "game": "xblast", "private": True, "min_players": 4}
            for _ in range(4):
                sockets.append(socket := await http.ws_connect(f"{url}/ws"))
                for message in ({"type": "hello", "version": 1, "name": "Load"}, request):
                    await socket.send_json(message)
                    answer = await socket.receive_json()
                request = {"type": "join", "room": answer["code"]}
                listeners.append(asyncio.create_task(listen(socket)))
        for socket in sockets:  # Only now, since running matches would slow the joining.
            await socket.send_json({"type": "ready"})
        started = loop.time()
        for sent in range(int(3 * len(sockets) * seconds)):
            if (delay := started + sent / (3 * len(sockets)) - loop.time()) > 0.001:
                await asyncio.sleep(delay)
            await random.choice(sockets).send_json(
                random.randint(1, 5) + 8 * (random.random() < 0.04)
            )


@click.command()
@click.argument("url")
@click.option("--rooms", default=10)
@click.option("--seconds", default=30)
def main(url: str, rooms: int, seconds: int) -> None:
    raise_descriptor_limit()
    uvloop.run(load(url, rooms, seconds))


if __name__ == "__main__":
    main()
