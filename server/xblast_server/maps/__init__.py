"""Reads Tiled maps into plain grids.

It uses expat and msgspec, not a Tiled library: those inflate without limit, trust declared
sizes and reject files that Tiled writes, and guarding one took more code than this.
"""
