import asyncio
import json
import shutil
import threading

import pytest

from tests.support.paths import ROOT
from tests.support.processes import PATIENCE, run, until
from xblast_clients import Tick, connect, play_bot
from xblast_protocol import Block, End

EXAMPLE = ROOT / "examples" / "miner.py"


async def run_in_room(server, file):
    async with connect(server.address) as host:
        room = await host.create(spectate=True, lockstep=True, seed=1, length=900, min_players=1)
        arguments = "bot", file, server.address, "--room", room.code, "--matches", 1
        result = await asyncio.to_thread(run, "xblast_clients", *arguments)
        return result, await until(host, Tick), host.newest_tick


async def test_example_bot_plays(serve):
    result, first, last = await run_in_room(serve("--lockstep"), EXAMPLE)
    corner = [(x, y) for x in range(7) for y in range(7)]
    broken = [c for c in corner if first.view.block(c) == Block.CRATE != last.view.block(c)]
    assert (result.returncode, last.number, len(broken) >= 3) == (0, 900, True)
    assert "miner, lives: 3" in result.stdout


@pytest.mark.parametrize(
    ("body", "shown"), [("1 / 0", 'bad.py", line 2, in decide'), ("'north'", "returned 'north'")]
)
async def test_author_sees_what_went_wrong(serve, tmp_path, body, shown):
    (tmp_path / "bad.py").write_text(f"def decide(view):\n    return {body}\n")
    result, *_ = await run_in_room(serve("--lockstep"), tmp_path / "bad.py")
    assert (result.returncode, shown in result.stderr) == (1, True)
    assert "xblast_clients" not in result.stderr


async def test_slow_bot_skips_to_the_newest_frame(serve):
    server, seen, go_on = serve("--lockstep"), [], threading.Event()

    def decide(view):
        seen.append(view.tick)
        go_on.wait(PATIENCE)

    async with connect(server.address) as client, connect(server.address) as watcher:
        room = await client.create(lockstep=True, deadline_ms=5, bots=1, length=100)
        await watcher.join(room.code, spectate=True)
        await client.ready()
        playing = asyncio.create_task(play_bot(client, decide))
        await until(watcher, Tick, lambda tick: tick.number == 50)
        go_on.set()
        assert isinstance(await playing, End)
    assert seen[1] >= 45


def tournament(*arguments):
    result = run("xblast_clients", "tournament", *arguments, "--json")
    return {row["name"]: row for row in json.loads(result.stdout)["standings"]}, result.stderr


def test_same_seed_gives_the_same_standings(tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    dice = "import random\ndef decide(view):\n    print('hi')\n"
    dice += "    return random.choice([1, 2, 3, 4, 8])"
    (tmp_path / "dice.py").write_text(dice)
    arguments = tmp_path, "hard", "easy", "--seed", 7, "--length", 300
    standings, _ = tournament(*arguments, "--replays", tmp_path / "kept")
    assert standings == tournament(*arguments)[0]
    assert [(row["matches"], row["forfeits"]) for row in standings.values()] == [(4, 0)] * 4
    assert standings["dice"]["rank"] == 4
    assert len(list((tmp_path / "kept").glob("*.xbr"))) == 4


def test_entrants_that_hang_exit_or_raise_forfeit_and_stop_nothing(tmp_path):
    bodies = {"hangs": "while True: pass", "exits": "import os; os._exit(0)", "raises": "1 / 0"}
    for name, body in bodies.items():
        (tmp_path / f"{name}.py").write_text(
            f"def decide(view):\n  if view.tick == 5:\n    {body}\n"
        )
    (tmp_path / "typo.py").write_text("def decide(:")
    standings, errors = tournament(tmp_path, "easy", "--length", 20, "--timeout", 1)
    assert {
        name: row["forfeits"] for name, row in standings.items() if name != "easy"
    } == dict.fromkeys([*bodies, "typo"], 4)
    assert standings["easy"]["points"] == 24
    assert "ZeroDivisionError" in errors
    assert "SyntaxError" in errors
