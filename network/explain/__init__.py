"""This package works out what the screens Inside and Playground show about a network."""
