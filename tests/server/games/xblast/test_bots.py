from tests.support.games import CLASSIC, XBLAST
from xblast_protocol import Block


def play(bot_levels, seed, level=CLASSIC, length=1200):
    """`bot_levels` has a level for each seat that plays, or None for an idle player."""
    game = XBLAST.new_game(level, bot_levels, seed, length)
    bots, frames = XBLAST.new_bots(game.setup(), seed), [game.paint()]
    for seat, bot_level in bot_levels.items():
        if bot_level:
            bots.add(seat, bot_level)
    while game.result is None:
        for seat, order in bots.think(game.tick, frames[-1]):
            game.order(seat, order)
        game.step()
        frames.append(game.paint())
    return game, frames


def test_easy_bot_breaks_crates_collects_bonuses_and_outruns_its_bombs():
    game, _ = play({0: "easy", 2: None}, seed=1)
    bot = game.players[0]
    assert game.blocks.count(Block.CRATE) <= CLASSIC.blocks.count(Block.CRATE) - 6
    assert bot.range + bot.max_bombs > 5
    assert bot.lives == 3


def test_same_seed_gives_the_same_match():
    bots = dict.fromkeys(range(4), "easy")
    assert (
        play(bots, 5, length=400)[1] == play(bots, 5, length=400)[1] != play(bots, 6, length=400)[1]
    )
