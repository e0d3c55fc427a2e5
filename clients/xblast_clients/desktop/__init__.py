"""The desktop client. It needs the `desktop` extra."""
