"""`xblast load`: many real clients, and what they measure."""
