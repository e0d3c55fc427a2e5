import json
import socket

import pytest

from tests.support.paths import DATA
from tests.support.processes import FREE_PORTS, RawClient, run
from tests.support.xblast import CONFORMANCE

SHORT_GAME = json.dumps(CONFORMANCE[5])


def one_line(result):
    (line,) = result.stderr.splitlines()
    assert result.returncode != 0
    assert not result.stdout
    return line


def test_simulate_prints_every_checksum():
    lines = run("xblast_server", "simulate", DATA / "games.jsonl").stdout.splitlines()
    assert lines == [f"{game['name']} {game['crc32']}" for game in CONFORMANCE]


def test_simulate_reads_a_file_saved_on_windows(tmp_path):
    (tmp_path / "g").write_bytes(f"\ufeff{SHORT_GAME}\r\n\r\n".encode())
    assert run("xblast_server", "simulate", tmp_path / "g").stdout.startswith("classic-1 ffd3b9d6")


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ("{", "line 2"),
        (SHORT_GAME.replace('"lives": 3', '"lives": "3"'), "lives"),
        (SHORT_GAME.replace("[13, 1]", "[15, 1]"), "spawns[1]"),
        (SHORT_GAME.replace('"orders": "', '"orders": "00z0 '), "step 1"),
    ],
    ids=["json", "type", "range", "orders"],
)
def test_bad_simulate_file_gets_one_line(tmp_path, second_line, cause):
    (tmp_path / "g").write_text(f"{SHORT_GAME}\n{second_line}")
    assert cause in one_line(run("xblast_server", "simulate", tmp_path / "g"))


def test_bad_flag_or_variable_gets_one_line():
    assert "--prot" in one_line(run("xblast_server", "--prot", "1"))
    assert "XBLAST_PORT" in one_line(run("xblast_server", env={"XBLAST_PORT": "high"}))


def test_port_in_use_gets_one_line(server):
    result = run("xblast_server", "--host", "127.0.0.1", *FREE_PORTS, "--port", server.port)
    assert "already in use" in one_line(result)
    assert result.returncode == 1


async def test_port_0_is_one_port_for_ipv4_and_ipv6(serve):
    server = serve("--host", "")
    for host in ["127.0.0.1", "::1"] if socket.has_dualstack_ipv6() else ["127.0.0.1"]:
        client = await RawClient.open(server.port, host)
        client.send("hello", version=1, name="A")
        assert (await client.until("welcome"))["version"] == 1
