"""An XBlast level: the board and the players as they start."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from xblast_protocol.xblast.layout import COLUMNS, ROWS, Block

BLOCK_OF_SYMBOL = {
    ".": Block.FREE,
    "#": Block.WALL,
    "x": Block.CRATE,
    "B": Block.BOMB_BONUS,
    "R": Block.RANGE_BONUS,
}
_CRATE_CONTENTS = (Block.BOMB_BONUS, Block.RANGE_BONUS, Block.FREE)


@dataclass(frozen=True)
class Level:
    blocks: bytes
    spawns: tuple[tuple[int, int], ...] = (
        (1, 1),
        (COLUMNS - 2, 1),
        (COLUMNS - 2, ROWS - 2),
        (1, ROWS - 2),
    )
    lives: int = 3
    max_bombs: int = 2
    range: int = 3
    theme: int = 0

    def fill_crates(self, seed: int) -> dict[int, int]:
        """Draw what each crate hides."""
        random = Random(seed)
        crates = (cell for cell, block in enumerate(self.blocks) if block == Block.CRATE)
        return {cell: random.choice(_CRATE_CONTENTS) for cell in crates}


def read_blocks(rows: Sequence[str]) -> bytes:
    return bytes(BLOCK_OF_SYMBOL[symbol] for row in rows for symbol in row)


CLASSIC = Level(
    read_blocks(
        [
            "###############",
            "#.....x.x.....#",
            "#.#x#x#x#x#x#.#",
            "#.x...x.x...x.#",
            "#x#.#######.#x#",
            "#.x.x.....x.x.#",
            "#x#x#x#.#x#x#x#",
            "#.x.x.....x.x.#",
            "#x#.#######.#x#",
            "#.x...x.x...x.#",
            "#.#x#x#x#x#x#.#",
            "#.....x.x.....#",
            "###############",
        ]
    )
)
