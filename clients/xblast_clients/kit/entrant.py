"""The process of one entrant in one heat: FILE NAME ADDRESS CODE SEAT SEED."""

import asyncio
import os
import random
import sys
import threading
from pathlib import Path

from ..client import connect
from ..errors import ClientError
from .runner import BotError, load_bot, play_bot


async def _play(file: str, name: str, address: str, code: str, seat: str, seed: str) -> None:
    random.seed(f"{seed} {seat}")
    try:
        decide = load_bot(Path(file))
        async with connect(address, name, resume_for=0) as client:
            await client.join(code, seat=int(seat))
            await client.ready()
            try:
                await play_bot(client, decide)
            except BotError as error:
                # Before leaving, since the referee then ends this process.
                print(f"{name}: {error}", file=sys.stderr, flush=True)
    except (BotError, ClientError) as error:
        sys.exit(f"{name}: {error}")


def _die_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":
    # The parent never writes to our input, so a read returns only once it has gone.
    threading.Thread(target=_die_with_parent, args=(0,), daemon=True).start()
    asyncio.run(_play(*sys.argv[1:]))
