"""Views of how the network reads and how it learns."""
