"""A bot that breaks crates, collects bonuses and keeps out of the flames."""

from collections import deque

from xblast_protocol import Block, XBlastOrder


def first_step(view, is_goal, avoid=()):
    """Return the move that starts the shortest walk to a goal, or None."""
    queue, seen = deque([(view.me.cell, XBlastOrder.STOP)]), {view.me.cell}
    while queue:
        cell, first = queue.popleft()
        if is_goal(cell):
            return first
        for move, neighbour in view.exits(cell).items():
            if neighbour not in seen and neighbour not in avoid:
                seen.add(neighbour)
                queue.append((neighbour, move if cell == view.me.cell else first))
    return None


def decide(view):
    def by_a_crate(cell):
        x, y = cell
        return Block.CRATE in map(view.block, [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])

    if not view.me.centred:
        return None  # Keep walking: a player can only turn on a cell's centre.
    if view.me.cell in view.burns_in:
        return first_step(view, lambda cell: cell not in view.burns_in, avoid=view.blasts)
    if by_a_crate(view.me.cell) and not view.burns_in:
        return XBlastOrder.STOP + XBlastOrder.BOMB
    bonuses = (Block.BOMB_BONUS, Block.RANGE_BONUS)
    move = first_step(view, lambda cell: view.block(cell) in bonuses, avoid=view.burns_in)
    return move or first_step(view, by_a_crate, avoid=view.burns_in) or XBlastOrder.STOP
