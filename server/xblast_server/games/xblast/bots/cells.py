"""Sets of cells as the bits of one integer, so that a search takes a whole step at a time."""

from collections.abc import Iterable

from xblast_protocol.xblast.layout import CELLS, COLUMNS

ALL = (1 << CELLS) - 1
_WEST_EDGE = sum(1 << cell for cell in range(0, CELLS, COLUMNS))
_EAST_EDGE = _WEST_EDGE << (COLUMNS - 1)


def holding(blocks: bytes, wanted: Iterable[int]) -> int:
    """Return the cells whose block is one of `wanted`."""
    digits = bytearray(b"0" * 256)
    for block in wanted:
        digits[block] = ord("1")
    return int(blocks.translate(digits)[::-1], 2)


def around(bits: int) -> int:
    """Return the cells next to these, on a board that wraps."""
    west_edge, east_edge = bits & _WEST_EDGE, bits & _EAST_EDGE
    return ALL & (
        (bits ^ east_edge) << 1
        | east_edge >> (COLUMNS - 1)
        | (bits ^ west_edge) >> 1
        | west_edge << (COLUMNS - 1)
        | bits << COLUMNS
        | bits >> (CELLS - COLUMNS)
        | bits >> COLUMNS
        | bits << (CELLS - COLUMNS)
    )


def within(steps: int, start: int, passable: int) -> int:
    """Return the cells that are at most so many steps from `start`."""
    for _ in range(steps):
        start |= around(start) & passable
    return start
