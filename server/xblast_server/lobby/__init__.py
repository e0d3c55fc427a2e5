"""Sessions, rooms and matches. There are no sockets here, and the time is passed in."""
