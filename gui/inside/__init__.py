"""Look inside: views of how the network reads and how it learns."""
