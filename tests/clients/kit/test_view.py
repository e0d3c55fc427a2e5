from tests.support.xblast import CORNERS, game_on
from xblast_clients import Bomb, BotView
from xblast_protocol import XBlastOrder
from xblast_protocol.xblast.tracker import Tracker


def test_view_knows_fuses_ranges_and_chain_reactions():
    game = game_on({(3, 2): "x"}, spawns=[(1, 1), (3, 1), *CORNERS[2:]])
    tracker = Tracker(game.setup())
    for tick in range(61):
        tracker.observe(tick, game.paint())
        if tick in (0, 50):
            game.order(tick // 50, XBlastOrder.BOMB)
        game.step()
    view = BotView(tracker, 1)
    assert view.fuses == {(1, 1): Bomb(40, 3, 0), (3, 1): Bomb(90, 3, 1)}
    assert [view.burns_in.get((x, 1)) for x in range(1, 7)] == [41, 42, 43, 45, 46, None]
    assert (view.me.cell, view.bombs_left, len(view.opponents)) == ((3, 1), 1, 3)
    assert view.exits((2, 1)) == {XBlastOrder.SOUTH: (2, 2)}
