"""Headless matches between bots, for the benchmarks to measure."""

from collections.abc import Iterator, Mapping
from typing import Any

from xblast_server.games.interface import Game, GameKind

Orders = list[tuple[int, int]]


def bot_match(
    kind: GameKind[Any], level: str, bot_levels: Mapping[int, str | None], seed: int
) -> Iterator[tuple[Game, Orders, bytes]]:
    """Yield the game, the orders and the frame of each step. A level of None is an idle player."""
    game = kind.new_game(kind.levels[level], list(bot_levels), seed, kind.default_length)
    bots, frame = kind.new_bots(game.setup(), seed), game.paint()
    for seat, bot_level in bot_levels.items():
        if bot_level:
            bots.add(seat, bot_level)
    while game.result is None:
        orders = list(bots.think(game.tick, frame))
        for seat, order in orders:
            game.order(seat, order)
        game.step()
        frame = game.paint()
        yield game, orders, frame
