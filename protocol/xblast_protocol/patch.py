"""Patches: what changed from one frame to the next.

    +------+-------+------+-------+-----+
    | skip | value | skip | value | ... |
    +------+-------+------+-------+-----+

`skip` counts the unchanged bytes before `value`. A skip of 255 has no value and only moves on.
"""

from .errors import ProtocolError

_LONG_SKIP = 255


class Patcher:
    """Makes the patch from each frame to the next. All its frames have one length."""

    __slots__ = ("_previous",)

    def __init__(self, frame: bytes) -> None:
        self._previous = int.from_bytes(frame)

    def advance(self, frame: bytes) -> bytes:
        # As big integers, XOR finds the changed bytes without a Python loop over the others.
        current = int.from_bytes(frame)
        changes = current ^ self._previous
        self._previous = current
        last = len(frame) - 1
        patch = []
        at = 0
        while changes:
            from_end = (changes.bit_length() - 1) >> 3
            changes &= (1 << (from_end << 3)) - 1
            index = last - from_end
            skip = index - at
            while skip >= _LONG_SKIP:
                patch.append(_LONG_SKIP)
                skip -= _LONG_SKIP
            patch.append(skip)
            patch.append(frame[index])
            at = index + 1
        return bytes(patch)


def make_patch(old: bytes, new: bytes) -> bytes:
    """Return the patch that turns `old` into `new`, which has the same length."""
    if len(old) != len(new):
        raise ValueError("a patch cannot change a frame's length")
    return Patcher(old).advance(new)


def apply_patch(frame: bytearray, patch: bytes) -> None:
    """Change `frame` in place. Raises `ProtocolError` if the patch does not fit it."""
    at = 0
    remaining = iter(patch)
    try:
        for skip in remaining:
            at += skip
            if skip < _LONG_SKIP:
                frame[at] = next(remaining)
                at += 1
    except (IndexError, StopIteration):
        raise ProtocolError("bad_patch", "A patch does not fit its frame.") from None
