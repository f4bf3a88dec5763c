"""Finds the paper, the ruled lines and the ink in a picture. It needs pillow and scipy."""
