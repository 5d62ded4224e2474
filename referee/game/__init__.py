"""A game: its state, the changes to it, and the actions that make them."""
