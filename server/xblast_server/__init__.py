"""The XBlast server. Its public surface is the `xblast-server` command; all else is internal."""

__all__: list[str] = []
