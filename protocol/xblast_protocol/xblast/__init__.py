"""What both ends know of XBlast: its frame, its orders, and what can be read from them."""
