"""Draws Candy Rush's frames."""

import math
from collections.abc import Iterator, Sequence

import pygame
from pygame import Rect, Surface, Vector2

from xblast_protocol import CandyItem, CandyPlayer, CandySweet, CandyView, Start
from xblast_protocol.candy import layout
from xblast_protocol.candy.layout import POINTS, TEAMS
from xblast_protocol.candy.view import read_setup
from xblast_protocol.xblast.layout import SOUTH, STEPS

from ..ticks import Tick
from . import drawing
from .animation import Animation
from .candy_map import TILE, CandyMap
from .drawing import panel, write
from .images import HEIGHT, SPEC, WIDTH, Images
from .playback import Playback
from .scene import Viewer, draw_arrow

_SPEC = SPEC["candy"]
_BAR = 48
_CAMERA_LAG = 0.07
_MAX_GLIDE = 1.0  # Tiles. Further than that, a slot has been given to another sweet.
_RINGS = {layout.SKATING: "#4fd6a8", layout.CHILLED: "#5ac8ff"}

Sprite = tuple[float, Surface, Vector2 | Rect]  # Its foot's y, its image and its corner.


def _glide(
    before: CandyPlayer | CandySweet | None, after: CandyPlayer | CandySweet, progress: float
) -> Vector2:
    end = Vector2(after.x, after.y)
    start = Vector2(before.x, before.y) if before else end
    return TILE * (start.lerp(end, progress) if start.distance_to(end) <= _MAX_GLIDE else end)


def _centre(cell: tuple[int, int]) -> Vector2:
    return (Vector2(cell) + Vector2(0.5)) * TILE


class CandyScene:
    title = "Candy Rush"
    goal = "Gather sweets, cut across their trails, bank at your base."
    action: str | None = None
    action_order = 0
    score_unit = "Points"

    def __init__(self, images: Images) -> None:
        self._images = images
        self._start: Start | None = None
        self._cameras: dict[int, Vector2] = {}
        self._drawn_at = 0.0
        self._followed = 0

    def order(self, held: Sequence[int]) -> int:
        return sum(8 >> direction for direction in set(held))

    def look_around(self) -> None:
        self._followed += 1

    def portrait(self, seat: int) -> Surface:
        return self._images.sheet(f"child-{TEAMS[seat % 2]}", 2 * SOUTH).image_at(0)

    def celebration(self, seat: int) -> Animation:
        return self._images.sheet(f"child-{TEAMS[seat % 2]}", 2 * SOUTH + 1)

    def verdict(self, winners: Sequence[int], names: Sequence[str | None]) -> str:
        return f"{_SPEC['teams'][winners[0] % 2]} wins!"

    def sounds(self, before: Tick, after: Tick, seats: Sequence[int]) -> Iterator[str]:
        old: CandyView = before.view
        new: CandyView = after.view
        for seat in set(seats or [self._spectated(new)]) & old.players.keys() & new.players.keys():
            was, me = old.players[seat], new.players[seat]
            gained = len(me.trail) - len(was.trail)
            if gained > 0:
                yield (
                    "pickup"
                    if _took_any(old.placements, new.placements) and gained == 1
                    else "steal"
                )
            elif gained < 0:
                yield "bank" if new.scores[me.team] > old.scores[me.team] else "hurt"
            elif me.effects & ~was.effects & ~layout.CATCHING_UP:
                yield "hurt" if me.effects & layout.CHILLED else "bonus"

    def draw(
        self, surface: Surface, playback: Playback, viewers: Sequence[Viewer], now: float
    ) -> None:
        assert playback.current and playback.previous
        if playback.start is not self._start:
            self._start, self._cameras = playback.start, {}
            self._map = CandyMap(read_setup(playback.start.setup), self._images)
        old: CandyView = playback.previous.view
        new: CandyView = playback.current.view
        progress = playback.progress(now)
        feet = {seat: _glide(old.players.get(seat), p, progress) for seat, p in new.players.items()}
        sprites = [*self._fixtures(new, now), *self._movers(old, new, feet, progress, now)]
        watchers = viewers or [Viewer(self._spectated(new))]
        width = WIDTH // len(watchers)
        for index, viewer in enumerate(watchers):
            pane = surface.subsurface((index * width, _BAR, width, HEIGHT - _BAR))
            camera = self._follow(index, feet.get(viewer.seat, Vector2()), pane.get_rect(), now)
            self._draw_world(pane, camera, sprites)
            self._draw_labels(pane, camera, new, feet, viewer)
            if index:
                surface.fill(drawing.INK, (index * width - 2, _BAR, 4, HEIGHT))
        self._drawn_at = now
        self._draw_bar(surface, new, playback.clock)

    def _spectated(self, view: CandyView) -> int:
        seats = list(view.players) or [0]
        return seats[self._followed % len(seats)]

    def _follow(self, index: int, target: Vector2, pane: Rect, now: float) -> Rect:
        closing = 1 - math.exp(-abs(now - self._drawn_at) / _CAMERA_LAG)
        centre = self._cameras[index] = self._cameras.get(index, target).lerp(target, closing)
        return pane.move_to(center=round(centre)).clamp(self._map.bounds)

    def _sprite(self, sheet: str, row: int, foot: Vector2, time: float) -> Sprite:
        image = self._images.sheet(sheet, row).image_at(time)
        return foot.y, image, round(foot - _SPEC["sheets"][sheet]["anchor"])

    def _fixtures(self, view: CandyView, now: float) -> Iterator[Sprite]:
        for team, cell in enumerate(self._map.setup.patrons):
            yield self._sprite("patrons", team, _centre(cell) - (0, 1), now)
        for cell, item in zip(self._map.setup.placements, view.placements, strict=False):
            if 0 < item <= len(CandyItem):
                yield self._sprite("items", item - 1, _centre(cell), now + 0.13 * sum(cell))

    def _movers(
        self, old: CandyView, new: CandyView, feet: dict[int, Vector2], progress: float, now: float
    ) -> Iterator[Sprite]:
        sweets = [(old.flying.get(slot), sweet, False) for slot, sweet in new.flying.items()]
        for seat, player in new.players.items():
            before = dict(enumerate(old.players[seat].trail)) if seat in old.players else {}
            sweets += [(before.get(i), sweet, player.safe) for i, sweet in enumerate(player.trail)]
            row = 2 * player.facing + player.running
            yield self._sprite(f"child-{TEAMS[player.team]}", row, feet[seat], now + seat / 7)
        for index, (was, sweet, safe) in enumerate(sweets):
            if sweet.item in POINTS:
                # A little behind its owner, who would else vanish under a trail at rest.
                place = _glide(was, sweet, progress) - (0, 1)
                sheet = f"items-{TEAMS[sweet.team]}"
                yield self._sprite(sheet, sweet.item - 1, place, now + index / 11)
                if safe:
                    yield self._sprite("safe", 0, place, now)

    def _draw_world(self, pane: Surface, camera: Rect, sprites: list[Sprite]) -> None:
        self._map.draw_ground(pane, camera)
        near = camera.inflate(4 * TILE, 6 * TILE)
        visible = [sprite for sprite in sprites if near.collidepoint(sprite[2].x, sprite[2].y)]
        standing = sorted([*self._map.scenery("sorted", camera), *visible], key=lambda s: s[0])
        for _, image, corner in (*standing, *self._map.scenery("front", camera)):
            pane.blit(image, (corner.x - camera.x, corner.y - camera.y))

    def _draw_labels(
        self, pane: Surface, camera: Rect, view: CandyView, feet: dict[int, Vector2], viewer: Viewer
    ) -> None:
        assert self._start is not None
        names = dict(enumerate(self._start.names))
        for seat in sorted(view.players, key=lambda seat: seat == viewer.seat):
            player, place = view.players[seat], feet[seat] - camera.topleft
            colour = drawing.GOLD if seat == viewer.seat else _SPEC["colours"][player.team]
            write(
                pane,
                names.get(seat) or "",
                (place.x, place.y - 66),
                14,
                colour,
                outline=2,
                width=130,
            )
            for effect, ring in _RINGS.items():
                if player.effects & effect:
                    pygame.draw.ellipse(pane, ring, Rect(0, 0, 44, 18).move_to(center=place), 3)
        if me := view.players.get(viewer.seat):
            place = feet[me.seat] - camera.topleft
            if way := sum((Vector2(STEPS[held]) for held in set(viewer.held)), Vector2()):
                draw_arrow(pane, place, way.normalize())
            self._draw_way_home(pane, _centre(self._map.setup.spawns[me.team]) - camera.topleft, me)

    def _draw_way_home(self, pane: Surface, home: Vector2, me: CandyPlayer) -> None:
        """At the edge nearest the base, what the trail is worth."""
        if me.trail:
            tag = Rect(0, 0, 96, 28).move_to(center=home + Vector2(0, 36))
            tag.clamp_ip(pane.get_rect().inflate(-12, -12))
            panel(pane, tag, _SPEC["panels"][me.team])
            write(pane, f"Bank {sum(POINTS.get(s.item, 0) for s in me.trail)}", tag.center, 16)

    def _draw_bar(self, surface: Surface, view: CandyView, clock: str) -> None:
        surface.fill(drawing.INK, (0, 0, WIDTH, _BAR))
        write(surface, clock, (WIDTH / 2, _BAR / 2), 28)
        for team, side in enumerate((-1, 1)):
            area = Rect(0, 0, 300, 38).move_to(center=(WIDTH / 2 + side * 225, _BAR / 2))
            panel(surface, area, _SPEC["panels"][team], 255)
            write(surface, _SPEC["teams"][team], (area.x + 14, area.centery), 16, anchor="midleft")
            write(
                surface,
                str(view.scores[team]),
                (area.right - 14, area.centery),
                26,
                anchor="midright",
            )


def _took_any(before: bytes, after: bytes) -> bool:
    return any(old and not new for old, new in zip(before, after, strict=False))
