import pytest
from hypothesis import given
from hypothesis import strategies as st

from xblast_protocol import ProtocolError, apply_patch, make_patch


def patched(old, patch):
    frame = bytearray(old)
    apply_patch(frame, patch)
    return frame


def test_documented_example():
    new = bytearray(407)
    new[391], new[393] = 25, 4
    assert list(make_patch(bytes(407), bytes(new))) == [255, 136, 25, 1, 4]


def test_no_change_is_an_empty_patch():
    assert make_patch(b"abc", b"abc") == b""


@pytest.mark.parametrize(
    ("index", "patch"), [(254, [254, 9]), (255, [255, 0, 9]), (510, [255, 255, 0, 9])]
)
def test_skips_around_255(index, patch):
    assert list(make_patch(bytes(index + 1), bytes(index) + b"\x09")) == patch


@given(st.data(), st.integers(0, 600))
def test_any_two_frames_round_trip(data, size):
    old, new = (data.draw(st.binary(min_size=size, max_size=size)) for _ in range(2))
    assert patched(old, make_patch(old, new)) == new


@given(st.dictionaries(st.integers(0, 1999), st.integers(0, 255), max_size=6))
def test_sparse_changes_round_trip(changes):
    new = bytes(changes.get(index, 0) for index in range(2000))
    assert patched(bytes(2000), make_patch(bytes(2000), new)) == new


@pytest.mark.parametrize("patch", [b"\x03\x01", b"\x00", b"\xff\x00\x01"])
def test_patch_that_does_not_fit_is_an_error(patch):
    with pytest.raises(ProtocolError):
        patched(b"abc", patch)
