"""What both ends know of Candy Rush: its setup, its frame and its orders."""
