"""XBlast, a Bomberman for four."""
