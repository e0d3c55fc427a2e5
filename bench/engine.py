"""The engines alone: the time to step, paint and patch, and the bytes of a tick."""

from statistics import mean, median
from time import perf_counter

from bench.matches import Orders, bot_match
from tests.support.games import GAMES
from tests.support.xblast import CONFORMANCE, script
from xblast_protocol.stream import encode

REPEATS = 7


def measure(games: list[tuple[object, list[Orders]]]) -> dict[str, float]:
    """`games` has a function that makes the game, and the orders of each step."""
    times = []
    for _ in range(REPEATS):
        elapsed, patches = 0.0, []
        for new_game, steps in games:
            game = new_game()
            game.paint()
            started = perf_counter()
            for orders in steps:
                for seat, order in orders:
                    game.order(seat, order)
                game.step()
                patches.append(game.patch())
            elapsed += perf_counter() - started
        times.append(elapsed / len(patches))
    sizes = [len(encode(patch)) for patch in patches]
    return {"us": round(median(times) * 1e6, 1), "bytes": round(mean(sizes), 1)}


def recorded(game: str, level: str, bot_level: str, seed: int) -> tuple[object, list[Orders]]:
    kind = GAMES[game]
    seats = dict.fromkeys(range(kind.seats), bot_level)
    steps = [orders for _, orders, _ in bot_match(kind, level, seats, seed)]
    return lambda: kind.new_game(kind.levels[level], seats, seed, kind.default_length), steps


def main() -> None:
    classic = [script(game) for game in CONFORMANCE if game["name"].startswith("classic")]
    print("Classic conformance games:", measure([(s.new_game, s.steps()) for s in classic]))
    for game, kind in GAMES.items():
        level = next(iter(kind.levels))
        for bot_level in kind.bot_levels:
            games = [recorded(game, level, bot_level, seed) for seed in range(5)]
            print(f"{kind.title}, {level}, {kind.seats} {bot_level} bots:", measure(games))


if __name__ == "__main__":
    main()
