"""A client process: joins a room, plays at random, prints a digest of it."""

import asyncio
import hashlib
import random
import sys

from xblast_clients import Tick, connect
from xblast_protocol import End


async def play(address, code, seed):
    choose, digest, ticks = random.Random(seed), hashlib.sha256(), 0
    async with connect(address, f"Player {seed}") as client:
        await client.join(code)
        await client.ready()
        async for event in client:
            if isinstance(event, Tick):
                digest.update(event.data)
                ticks += 1
                if choose.random() < 0.15:
                    client.order(choose.choice([1, 2, 3, 4, 5, 8]))
            elif isinstance(event, End):
                print(ticks, event.tick, event.winners, digest.hexdigest())
                return


if __name__ == "__main__":
    asyncio.run(play(*sys.argv[1:]))
