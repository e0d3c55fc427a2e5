"""XBlast's geometry, orders, image numbers and frame.

    0             195               390                            406
    +-------------+-----------------+------------------------------+------+
    | block image | bomb or blast   | lives, x, y, image; 4 seats  | time |
    +-------------+-----------------+------------------------------+------+

A cell's number is `15 * y + x`.
"""

from enum import IntEnum
from itertools import permutations

COLUMNS = 15
ROWS = 13
CELLS = COLUMNS * ROWS
SUBCELLS = 16
CENTRE = 8
SEATS = 4

EXPLOSIONS_AT = CELLS
PLAYERS_AT = 2 * CELLS
PLAYER_SIZE = 4
TIME_AT = PLAYERS_AT + SEATS * PLAYER_SIZE
FRAME_SIZE = TIME_AT + 1
TIME_STEPS = 60

FUSE_TICKS = 100
EXPLOSION_TICKS = 30
CRUMBLE_TICKS = 30
MAX_UPGRADE = 9
# Who comes first in the step from tick t is `PRIORITIES[t % 24]`.
PRIORITIES = tuple(permutations(range(SEATS)))

NORTH, EAST, SOUTH, WEST = DIRECTIONS = range(4)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
# For each cell, its neighbour in each direction. The board wraps.
NEIGHBOURS = tuple(
    tuple((y + dy) % ROWS * COLUMNS + (x + dx) % COLUMNS for dx, dy in STEPS)
    for y in range(ROWS)
    for x in range(COLUMNS)
)


class XBlastOrder(IntEnum):
    """A move, to which `BOMB` may be added. A move is its direction plus 1."""

    NONE = 0
    NORTH = 1
    EAST = 2
    SOUTH = 3
    WEST = 4
    STOP = 5
    BOMB = 8


class Block(IntEnum):
    FREE = 0
    WALL = 1
    CRATE = 2
    CRUMBLING = 3
    BOMB_BONUS = 4
    RANGE_BONUS = 5


SOLID_BLOCKS = frozenset({Block.WALL, Block.CRATE, Block.CRUMBLING})
BONUS_BLOCKS = frozenset({Block.BOMB_BONUS, Block.RANGE_BONUS})


class BlockImage(IntEnum):
    IRON_FLOOR = 0
    IRON_FLOOR_S = 1
    DARK_BLOCK = 2
    EXTRA = 3
    EXTRA_O = 4
    BONUS_BOMB = 5
    BONUS_RANGE = 6


THEME_STRIDE = 10
CLASSIC_PALETTE = {
    Block.FREE: BlockImage.IRON_FLOOR,
    Block.WALL: BlockImage.DARK_BLOCK,
    Block.CRATE: BlockImage.EXTRA,
    Block.CRUMBLING: BlockImage.EXTRA_O,
    Block.BOMB_BONUS: BlockImage.BONUS_BOMB,
    Block.RANGE_BONUS: BlockImage.BONUS_RANGE,
}
_BLOCKS = {int(image): block for block, image in CLASSIC_PALETTE.items()}
# A `bytes.translate` table from any theme's images to blocks.
BLOCK_OF_IMAGE = bytes(_BLOCKS.get(image % THEME_STRIDE, Block.FREE) for image in range(256))

BYTE_FOR_EMPTY = 16  # Images below it are blasts.
BLACK_BOMB = 20
WHITE_BOMB = 21

GROUP_STRIDE = 20
WHITE_GROUP = 80
LOSING_A_LIFE = 12
LOSING_LAST_LIFE = 13
DEAD = 14


def cell_at(x: int, y: int) -> int:
    """Return the number of the cell that holds a sub-cell."""
    return y // SUBCELLS * COLUMNS + x // SUBCELLS


def column_and_row(cell: int) -> tuple[int, int]:
    return cell % COLUMNS, cell // COLUMNS
