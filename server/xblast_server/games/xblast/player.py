"""One player: orders, walking and lives."""

from xblast_protocol.xblast import layout
from xblast_protocol.xblast.layout import CENTRE, SOUTH, SUBCELLS, XBlastOrder

INVULNERABLE, VULNERABLE, DYING, DEAD = range(4)
INVULNERABLE_TICKS = 64
DYING_TICKS = 8
NEVER = -1

# Plain integers, because looking up an enum member costs as much as the rule that uses it.
NO_MOVE, STOP, BOMB = int(XBlastOrder.NONE), int(XBlastOrder.STOP), int(XBlastOrder.BOMB)


class Player:
    __slots__ = (
        "bombs_out",
        "cell",
        "centred",
        "died_at",
        "facing",
        "halted",
        "lives",
        "max_bombs",
        "move",
        "offset",
        "range",
        "seat",
        "state",
        "state_ends_at",
        "stop_waits",
        "turn",
        "x",
        "y",
    )

    def __init__(
        self, seat: int, spawn: tuple[int, int], lives: int, max_bombs: int, reach: int
    ) -> None:
        self.seat = seat
        self.x = spawn[0] * SUBCELLS + CENTRE
        self.y = spawn[1] * SUBCELLS + CENTRE
        self.cell = layout.cell_at(self.x, self.y)
        self.offset = CENTRE  # Within the cell, along the way they last walked.
        self.centred = True
        self.facing = self.turn = SOUTH
        self.halted = True
        self.lives = lives
        self.state = INVULNERABLE if lives else DEAD
        self.state_ends_at = INVULNERABLE_TICKS if lives else NEVER
        self.died_at = 0
        self.max_bombs = max_bombs
        self.bombs_out = 0
        self.range = reach
        self.move = NO_MOVE
        self.stop_waits = False

    def queue(self, move: int) -> None:
        """Keep the last move of a tick; but a stop after a direction waits, so a tap counts."""
        self.stop_waits = move == STOP and self.move not in (NO_MOVE, STOP)
        if not self.stop_waits:
            self.move = move

    def steer(self) -> None:
        """Obey the queued move."""
        if self.move == STOP:
            self.halted = True
        else:
            self.halted = False
            self.turn = direction = self.move - 1
            along_or_against = direction % 2 == self.facing % 2
            if along_or_against or self.centred:
                self.facing = direction
        self.move = STOP if self.stop_waits else NO_MOVE
        self.stop_waits = False

    def hit(self, tick: int) -> None:
        self.state, self.state_ends_at = DYING, tick + DYING_TICKS

    def end_state(self, tick: int) -> None:
        """Move on from dying or from being invulnerable."""
        if self.state == INVULNERABLE:
            self.state = VULNERABLE
            return
        self.lives -= 1
        if self.lives:
            self.state, self.state_ends_at = INVULNERABLE, tick + INVULNERABLE_TICKS
        else:
            self.state, self.died_at = DEAD, tick
