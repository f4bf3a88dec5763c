"""Tells the ink of a picture from its paper. This package needs pillow and scipy."""
