"""Ways around walls. Sets of cells are integers' bits, so a search moves a ring at a time."""

from collections.abc import Iterable, Iterator

from xblast_protocol.candy.layout import CandySetup, Cell

from ..bits import bits_of

_OPEN_DIGITS = bytes.maketrans(b"\0\1", b"10")


class Paths:
    def __init__(self, setup: CandySetup) -> None:
        # One closed column is added, so that no step leads from a row's end to the next row.
        self._stride = setup.width + 1
        rows = (
            setup.walls[at : at + setup.width] for at in range(0, len(setup.walls), setup.width)
        )
        self.open = int(b"\1".join(rows).translate(_OPEN_DIGITS)[::-1], 2)

    def number(self, x: float, y: float) -> int:
        return int(y) * self._stride + int(x)

    def centre(self, number: int) -> tuple[float, float]:
        y, x = divmod(number, self._stride)
        return x + 0.5, y + 0.5

    def set_of(self, cells: Iterable[Cell]) -> int:
        return bits_of(self.number(x, y) for x, y in cells)

    def rings(self, start: int, passable: int) -> Iterator[int]:
        """Yield the cells that are 0, 1, 2... steps from the set `start`."""
        ring, unseen, stride = start, passable & ~start, self._stride
        while ring:
            yield ring
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen
            unseen ^= ring

    def route(self, rings: list[int], goal: int) -> list[int]:
        """From a goal in the last ring back to the start, by diagonals where there is room."""
        route, stride, index = [goal], self._stride, len(rings) - 1

        def within(ring: int, cell: int) -> bool:
            return cell >= 0 and bool(rings[ring] >> cell & 1)

        while index > 0:
            cell = route[-1]
            across = [step for step in (-1, 1) if within(index - 1, cell + step)]
            down = [step for step in (-stride, stride) if within(index - 1, cell + step)]
            if across and down and index > 1 and within(index - 2, cell + across[0] + down[0]):
                route.append(cell + across[0] + down[0])
                index -= 2
            else:
                route.append(cell + (across or down)[0])
                index -= 1
        return route
