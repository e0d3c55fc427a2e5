"""The only asyncio: sockets and the clock."""
