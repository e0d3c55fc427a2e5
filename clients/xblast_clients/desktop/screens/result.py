"""Who won, and the standings."""

from pygame import Rect, Surface

from xblast_protocol import End, Room, Start

from ..animation import Playhead
from ..drawing import GOLD, GREEN, ROW, SOFT, WHITE, panel, write
from ..images import HEIGHT, WIDTH
from ..scene import Scene

_MIDDLE = WIDTH // 2
_ROW_HEIGHT = 36


class ResultPanel:
    def __init__(self, scene: Scene, start: Start, end: End, now: float) -> None:
        self._scene = scene
        self._end = end
        self._verdict = scene.verdict(end.winners, start.names) if end.winners else "A draw"
        self._dancers = [Playhead(scene.celebration(seat), now) for seat in end.winners]

    def draw(self, surface: Surface, now: float, room: Room | None) -> int:
        """Return the top of the space that is left for buttons."""
        dance_floor = 80 if self._dancers else 0
        area = Rect(0, 0, 600, 190 + dance_floor + _ROW_HEIGHT * len(self._end.standings))
        area.center = (_MIDDLE, HEIGHT // 2 - 10)
        panel(surface, area)
        write(surface, self._verdict, (_MIDDLE, area.y + 42), 34, GOLD, width=560)
        for index, dancer in enumerate(self._dancers):
            image, x = dancer.image(now), _MIDDLE + (index - (len(self._dancers) - 1) / 2) * 70
            surface.blit(image, image.get_rect(center=(x, area.y + 110)))
        y = area.y + 86 + dance_floor
        write(surface, self._scene.score_unit, (area.x + 440, y), 14, SOFT)
        write(surface, "Wins" if room else "", (area.x + 525, y), 14, SOFT)
        for standing in self._end.standings:
            y += _ROW_HEIGHT
            panel(surface, Rect(area.x + 30, y - 21, 540, 32), ROW)
            colour = GOLD if standing.seat in self._end.winners else WHITE
            name = f"{standing.rank}.  {standing.name}"
            write(surface, name, (area.x + 44, y - 5), 18, colour, anchor="midleft", width=290)
            write(surface, str(standing.score), (area.x + 440, y - 5), 18, colour)
            seats = room.seats if room else []
            if member := next((m for m in seats if m and m.name == standing.name), None):
                write(surface, str(member.wins), (area.x + 525, y - 5), 18, colour)
                if member.ready and not member.bot:
                    write(surface, "Ready", (area.x + 372, y - 5), 14, GREEN)
        return area.bottom - 72
