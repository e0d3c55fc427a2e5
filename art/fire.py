"""Bombs and blasts."""

import math

from .canvas import INK, Canvas, Colour, lighter

WIDTH, HEIGHT = 64, 48
# From the outside in: a colour, and how wide it is.
LAYERS = (("#d9302f", 1.0), ("#ff8a2a", 0.82), ("#ffd43b", 0.56), ("#fffbe0", 0.27))


def draw_bomb(canvas: Canvas, x: float, y: float, radius: float, colour: Colour) -> None:
    def at(across: float, down: float) -> tuple[float, float]:
        return x + across * radius, y + down * radius

    canvas.line([at(0.4, -0.9), at(0.6, -1.25), at(0.95, -1.3)], "#e8d3a5", radius * 0.17)
    canvas.line([at(0.3, -0.7), at(0.42, -0.95)], INK, radius * 0.5)
    canvas.ball((*at(-1, -1), *at(1, 1)), colour)
    canvas.oval((*at(-0.62, -0.65), *at(-0.15, -0.28)), lighter(colour, 0.6))
    canvas.shape(star(*at(1.0, -1.3), radius * 0.42), "#ff8a2a")
    canvas.dot(*at(1.0, -1.3), radius * 0.17, "#fff3a8")


def star(x: float, y: float, radius: float, points: int = 5) -> list[tuple[float, float]]:
    corners = [(math.pi * n / points, radius * (0.5 if n % 2 else 1)) for n in range(2 * points)]
    return [(x + math.sin(angle) * far, y - math.cos(angle) * far) for angle, far in corners]


def draw_flame(canvas: Canvas, x: float, y: float, radius: float) -> None:
    for colour, share in LAYERS[1:]:
        size, base = radius * share * 1.2, y + radius * (0.82 - share)
        tongues = [(-0.98, -0.1), (-0.8, -1.3), (-0.35, -0.85), (0.15, -2), (0.98, -0.15)]
        canvas.shape([(x + dx * size, base + dy * size) for dx, dy in tongues], colour)
        canvas.dot(x, base, size, colour)


def _arm(dx: int, dy: int, share: float) -> list[tuple[float, float]]:
    """Ripples that start and end at the same width, so that neighbours join."""
    reach, thickness = (WIDTH / 2, 16) if dx else (HEIGHT / 2, 19)
    sides: list[list[tuple[float, float]]] = [[], []]
    for step in range(26):
        along = reach * step / 24
        half = thickness * share + 1.6 * math.cos(step / 24 * 4 * math.pi) * share
        for side, across in zip(sides, (half, -half), strict=True):
            side.append(
                (WIDTH / 2 + dx * along + dy * across, HEIGHT / 2 + dy * along + dx * across)
            )
    return sides[0] + sides[1][::-1]


def _blast(number: int) -> Canvas:
    blast = Canvas(WIDTH, HEIGHT)
    ways = [way for bit, way in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))) if number >> bit & 1]
    swell = 1.0 if number in (5, 10) else 1.12 if len(ways) == 1 else 1.25
    for colour, share in LAYERS:
        across, down = 20 * share * swell, 17 * share * swell
        blast.oval((32 - across, 24 - down, 32 + across, 24 + down), colour)
        for dx, dy in ways:
            blast.shape(_arm(dx, dy, share), colour)
    return blast


def make() -> None:
    for number in range(16):
        joins = "".join(way for bit, way in zip((8, 4, 2, 1), "nesw", strict=True) if number & bit)
        _blast(number).save(f"explosion/{number:03}_blast_{joins or 'alone'}")
    for number, name, colour in ((20, "black", "#3b3757"), (21, "white", "#ffffff")):
        bomb = Canvas(WIDTH, HEIGHT)
        bomb.shadow((14, 36, 50, 47))
        draw_bomb(bomb, 32, 28, 15.5, colour)
        bomb.save(f"explosion/{number:03}_bomb_{name}")
