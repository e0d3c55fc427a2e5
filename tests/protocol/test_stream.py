from itertools import pairwise

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xblast_protocol import Event, Left, ProtocolError
from xblast_protocol.requests import Create, Hello, Ready, Request, Unknown
from xblast_protocol.stream import EventDecoder, RequestDecoder, encode

REQUESTS = [Hello(1, "Zoé"), 3, 300, Create(game="xblast", bots=2, id=5), Ready(False), -1]
EVENTS = [b"", Left("asked", id=1), bytes(300), b"\x01\x02"]


def decode(decoder, *pieces):
    return [value for piece in pieces for value in decoder.feed(piece)]


def ready_with(extra):
    return msgpack.packb({"type": "ready", "extra": extra})


@pytest.mark.parametrize(
    ("decoder", "values"), [(RequestDecoder, REQUESTS), (EventDecoder, EVENTS)]
)
@given(cuts=st.lists(st.integers(0, 340)))
def test_stream_decodes_the_same_however_it_is_split(decoder, values, cuts):
    data = b"".join(map(encode, values))
    pieces = [data[start:end] for start, end in pairwise([0, *sorted(cuts), len(data)])]
    assert decode(decoder(), *pieces) == values


@pytest.mark.parametrize(
    ("decoder", "types"), [(RequestDecoder, Request | int), (EventDecoder, Event | bytes)]
)
@given(pieces=st.lists(st.binary()))
def test_any_bytes_give_values_or_a_protocol_error(decoder, types, pieces):
    try:
        assert all(isinstance(value, types) for value in decode(decoder(), *pieces))
    except ProtocolError as error:
        assert error.code in ("bad_message", "too_large")


@pytest.mark.parametrize(
    "data",
    [
        b"\xc1",
        b"\x91" * 3000,
        b"\x81\xa4type\xa2\xff\xfe",
        b"\xc7\x00\x01",
        ready_with(msgpack.ExtType(1, b"")),
        ready_with(msgpack.Timestamp(1)),
        ready_with(float("nan")),
        ready_with([[[[[[[[[1]]]]]]]]]),
        msgpack.packb(True),
        msgpack.packb(1.0),
        msgpack.packb({"type": "pong", "n": True}),
        msgpack.packb({"type": "hello", "version": 1, "name": b"bin"}),
        msgpack.packb({"type": "hello", "version": 1, "name": "A", "token": 5}),
        msgpack.packb({"type": 3}),
        msgpack.packb({1: 2}),
    ],
    ids=lambda data: data[-8:].hex(),
)
def test_broken_value_is_an_error(data):
    with pytest.raises(ProtocolError) as caught:
        decode(RequestDecoder(), data)
    assert caught.value.code == "bad_message"


@pytest.mark.parametrize("header", [b"\xdb\xff\xff\xff\xff", b"\xdd\x00\x01", b"\xc5\x10\x00"])
def test_huge_declared_length_is_refused_at_its_header(header):
    with pytest.raises(ProtocolError, match="larger than 4096"):
        decode(RequestDecoder(), header)


@pytest.mark.parametrize("piece", [1, 100, 5000])
def test_size_limit_is_exact(piece):
    def in_pieces(size):
        data = ready_with("x" * (size - len(ready_with("x" * 300)) + 300))
        assert len(data) == size
        return decode(RequestDecoder(), *(data[at : at + piece] for at in range(0, size, piece)))

    assert in_pieces(4096) == [Ready()]
    with pytest.raises(ProtocolError, match="larger"):
        in_pieces(4097)


def test_many_small_values_in_one_read():
    assert len(decode(RequestDecoder(), b"\x01" * 20_000)) == 20_000


def test_unknown_keys_and_types_are_tolerated():
    future = msgpack.packb({"type": "dance", "id": 2})
    assert decode(RequestDecoder(), ready_with(list(range(99))), future) == [
        Ready(),
        Unknown("dance", id=2),
    ]
    assert decode(EventDecoder(), future, encode(b"")) == [b""]


def test_client_refuses_a_value_over_4_mib():
    with pytest.raises(ProtocolError):
        decode(EventDecoder(), encode(bytes(4 * 1024 * 1024)))
