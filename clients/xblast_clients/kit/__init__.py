"""The bot kit: what a bot sees, running one, and tournaments."""
