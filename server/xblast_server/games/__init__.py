"""The games: deterministic, with no I/O and no clock."""
