"""XBlast's rules: one step, stage by stage, as in docs/xblast.md.

Timers are held as the tick at which they are due, and a stage with nothing to do is skipped.
So is a player who stands still, until an order or the board wakes them.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from xblast_protocol.xblast.layout import (
    CENTRE,
    COLUMNS,
    CRUMBLE_TICKS,
    FUSE_TICKS,
    MAX_UPGRADE,
    NEIGHBOURS,
    PRIORITIES,
    ROWS,
    SEATS,
    SOLID_BLOCKS,
    STEPS,
    SUBCELLS,
    Block,
)

from ..interface import Result, rank_by
from .blasts import Blasts
from .level import Level
from .player import BOMB, DEAD, DYING, NO_MOVE, STOP, VULNERABLE, Player

FREE, CRATE, CRUMBLING = int(Block.FREE), int(Block.CRATE), int(Block.CRUMBLING)
BOMB_BONUS = int(Block.BOMB_BONUS)  # This and above are the bonuses.
STOPS_PLAYERS = tuple(block in SOLID_BLOCKS for block in Block)
WIDTH, HEIGHT = COLUMNS * SUBCELLS, ROWS * SUBCELLS
BOMB_DISTANCE = 6
_AT_ONCE = 0
# For each facing, the offset in a cell at which a bomb stops a player, and at which one enters.
BOMB_STOPS = tuple(CENTRE - BOMB_DISTANCE * (dx + dy) for dx, dy in STEPS)
CELL_ENTRIES = tuple(0 if dx + dy > 0 else SUBCELLS - 1 for dx, dy in STEPS)
# A set of seats is an integer with a bit for each.
EVERYONE = (1 << SEATS) - 1
SEATS_IN = tuple(
    tuple(seat for seat in range(SEATS) if bits >> seat & 1) for bits in range(EVERYONE + 1)
)


class Bomb(NamedTuple):
    owner: Player
    range: int
    explodes_at: int


class World:
    __slots__ = (
        "_awake",
        "_block_changes",
        "_board_due",
        "_doomed_bonuses",
        "_droppers",
        "_hidden",
        "_seats",
        "_someone_on_bonus",
        "blasted",
        "blasts",
        "blocks",
        "board_stepped",
        "bombs",
        "changed_blocks",
        "changed_bombs",
        "changed_seats",
        "length",
        "players",
        "result",
        "tick",
    )

    def __init__(
        self, level: Level, seats: Collection[int], hidden: Mapping[int, int], length: int
    ) -> None:
        self.tick = 0
        self.length = length
        self.result: Result | None = None
        self.blocks = bytearray(level.blocks)
        self.bombs: dict[int, Bomb] = {}
        self.blasts = Blasts()
        self.blasted = self.blasts.cells
        self.players = [
            Player(seat, spawn, level.lives if seat in seats else 0, level.max_bombs, level.range)
            for seat, spawn in enumerate(level.spawns)
        ]
        # What may have changed, until the painter takes it.
        self.board_stepped = False
        self.changed_blocks: list[int] = []
        self.changed_bombs: list[int] = []
        self.changed_seats = self._awake = EVERYONE
        self._seats = sorted(seats)
        self._hidden = hidden
        self._droppers: set[int] = set()
        self._block_changes: dict[int, list[tuple[int, int]]] = {}
        self._doomed_bonuses: set[int] = set()
        self._board_due = _AT_ONCE
        self._someone_on_bonus = any(self.blocks[p.cell] >= BOMB_BONUS for p in self.players)

    def order(self, seat: int, value: int) -> None:
        move = value & ~BOMB
        if not NO_MOVE <= move <= STOP:
            return
        if value & BOMB:
            self._droppers.add(seat)
            self._board_due = _AT_ONCE
        if move:
            self.players[seat].queue(move)
            self._awake |= 1 << seat

    def halt(self, seat: int) -> None:
        self.players[seat].move = STOP
        self.players[seat].stop_waits = False
        self._awake |= 1 << seat

    def end_countdown(self) -> None:
        self._droppers.clear()

    def step(self) -> None:
        self.tick = tick = self.tick + 1
        upgrades = self._step_board() if tick >= self._board_due else None
        if self._awake:
            self._move_and_hurt_players()
        if upgrades:
            self._upgrade(upgrades)
        if tick == self.length:
            self._finish()

    def _step_board(self) -> list[tuple[Player, int]]:
        """The first five stages, which in most ticks have nothing to do. Returns what was taken."""
        tick, blasts = self.tick, self.blasts
        struck = blasts.advance(self.blocks, tick) if tick >= blasts.due else None
        upgrades = self._take_bonuses() if self._someone_on_bonus else []
        if struck is not None:
            self._blast_blocks(struck)
            for player in self.players:
                if player.cell in self.blasted:
                    self._awake |= 1 << player.seat
        for cell, block in self._block_changes.pop(tick, ()):
            self._set_block(cell, block)
        if self._droppers:
            self._drop_bombs()
        if self.bombs:
            self._burn_fuses()
        self.board_stepped = True
        self._board_due = blasts.due
        if blasts.due > tick + 1:
            fuses = [bomb.explodes_at for bomb in self.bombs.values()]
            self._board_due = min([blasts.due, *self._block_changes, *fuses])
        return upgrades

    def _by_priority(self) -> tuple[int, ...]:
        return PRIORITIES[(self.tick - 1) % len(PRIORITIES)]

    def _set_block(self, cell: int, block: int) -> None:
        self.blocks[cell] = block
        self.changed_blocks.append(cell)
        if cell in self.blasted:
            self.blasts.due = _AT_ONCE
        if not STOPS_PLAYERS[block]:
            self._awake = EVERYONE
        if block >= BOMB_BONUS and any(player.cell == cell for player in self.players):
            self._someone_on_bonus = True

    def _take_bonuses(self) -> list[tuple[Player, int]]:
        self._someone_on_bonus = False
        taken = []
        for seat in self._by_priority():
            player = self.players[seat]
            block = self.blocks[player.cell]
            if block >= BOMB_BONUS and player.centred and player.lives:
                taken.append((player, block))
                self._set_block(player.cell, FREE)
        return taken

    def _blast_blocks(self, cells: list[int]) -> None:
        blocks = self.blocks
        for cell in cells:
            block = blocks[cell]
            if block == CRATE:
                self._set_block(cell, CRUMBLING)
                self._change_later(cell, self._hidden[cell])
            elif block >= BOMB_BONUS and cell not in self._doomed_bonuses:
                self._doomed_bonuses.add(cell)
                self._change_later(cell, FREE)

    def _change_later(self, cell: int, block: int) -> None:
        self._block_changes.setdefault(self.tick + CRUMBLE_TICKS, []).append((cell, block))

    def _drop_bombs(self) -> None:
        for seat in self._by_priority():
            player = self.players[seat]
            if (
                seat in self._droppers
                and player.lives
                and player.bombs_out < player.max_bombs
                and player.cell not in self.bombs
            ):
                explodes_at = self.tick + FUSE_TICKS - 1  # A new fuse also burns in this step.
                self.bombs[player.cell] = Bomb(player, player.range, explodes_at)
                self.changed_bombs.append(player.cell)
                player.bombs_out += 1
        self._droppers.clear()

    def _burn_fuses(self) -> None:
        tick, blasted = self.tick, self.blasted
        for cell, bomb in list(self.bombs.items()):
            if bomb.explodes_at == tick or cell in blasted:
                del self.bombs[cell]
                bomb.owner.bombs_out -= 1
                self.blasts.explode(cell, bomb.range, tick)
                self.changed_bombs.append(cell)

    def _move_and_hurt_players(self) -> None:
        """Two stages in one pass, since no player's move or life depends on another's."""
        life_lost = False
        self.changed_seats |= self._awake
        for seat in SEATS_IN[self._awake]:
            player = self.players[seat]
            if player.move:
                player.steer()
            state = player.state
            if state == VULNERABLE:
                walking = self._walk(player)
                if player.cell in self.blasted:
                    player.hit(self.tick)
                elif not (walking or player.move):
                    self._awake ^= 1 << seat
            elif state != DEAD:
                if state != DYING:
                    self._walk(player)
                if player.state_ends_at == self.tick:
                    player.end_state(self.tick)
                    life_lost |= state == DYING
            else:
                self._awake ^= 1 << seat
        if life_lost and sum(player.lives > 0 for player in self.players) < 2:
            self._finish()

    def _walk(self, player: Player) -> bool:
        """Return False if only an order or a change of blocks can move them again."""
        facing, cell = player.facing, player.cell
        if player.centred:
            if player.halted or STOPS_PLAYERS[self.blocks[NEIGHBOURS[cell][facing]]]:
                return False
        elif player.offset == BOMB_STOPS[facing] and cell in self.bombs:
            return True
        dx, dy = STEPS[facing]
        if dx:
            player.x = along = (player.x + dx) % WIDTH
        else:
            player.y = along = (player.y + dy) % HEIGHT
        player.offset = offset = along % SUBCELLS
        player.centred = offset == CENTRE
        if offset == CENTRE:
            player.facing = player.turn
            if self.blocks[cell] >= BOMB_BONUS:
                self._someone_on_bonus, self._board_due = True, _AT_ONCE
        elif offset == CELL_ENTRIES[facing]:
            player.cell = NEIGHBOURS[cell][facing]
        return True

    @staticmethod
    def _upgrade(upgrades: list[tuple[Player, int]]) -> None:
        for player, bonus in upgrades:
            if bonus == BOMB_BONUS:
                player.max_bombs = min(player.max_bombs + 1, MAX_UPGRADE)
            else:
                player.range = min(player.range + 1, MAX_UPGRADE)

    def _finish(self) -> None:
        players = {seat: self.players[seat] for seat in self._seats}
        ranks = rank_by({seat: (p.lives, p.died_at) for seat, p in players.items()})
        leaders = [seat for seat, rank in ranks.items() if rank == 1]
        lives = {seat: player.lives for seat, player in players.items()}
        self.result = Result(leaders if len(leaders) == 1 else [], ranks, lives)
