"""Explosions and their particles."""

from xblast_protocol.xblast.layout import DIRECTIONS, EXPLOSION_TICKS, NEIGHBOURS

# A cell, a direction and the length left.
Particle = tuple[int, int, int]

_NEVER = 10**9


class Blasts:
    """For most of an explosion's life each particle takes the place of the one ahead.

    Once a step changes nothing the blasts are `steady`, and need no work until an explosion
    starts or ends or a block changes.
    """

    __slots__ = ("_cells", "_emitted", "_explosions", "_particles", "next_end", "steady")

    def __init__(self) -> None:
        self._cells: set[int] = set()
        self.steady = True
        self.next_end = _NEVER  # The first tick at which the oldest explosion no longer emits.
        self._particles: set[Particle] = set()
        self._explosions: list[tuple[int, list[Particle]]] = []
        self._emitted: list[Particle] = []

    def explode(self, cell: int, reach: int, tick: int) -> None:
        particles = [(cell, direction, reach) for direction in DIRECTIONS]
        self._keep([*self._explosions, (tick + EXPLOSION_TICKS + 1, particles)])

    def advance(self, blocks: bytearray, tick: int) -> set[int]:
        """Return the blasted cells: the same set as before, if nothing has changed."""
        if tick == self.next_end:
            self._keep([explosion for explosion in self._explosions if explosion[0] > tick])
        particles = {
            (NEIGHBOURS[cell][direction], direction, length - 1)
            for cell, direction, length in self._particles
            if length > 1 and not blocks[cell]  # A free block is 0.
        }
        particles.update(self._emitted)
        self.steady = particles == self._particles
        if not self.steady:
            self._particles = particles
            self._cells = {particle[0] for particle in particles}
        return self._cells

    def _keep(self, explosions: list[tuple[int, list[Particle]]]) -> None:
        self._explosions = explosions
        self._emitted = [particle for _, particles in explosions for particle in particles]
        self.next_end = explosions[0][0] if explosions else _NEVER
        self.steady = False
