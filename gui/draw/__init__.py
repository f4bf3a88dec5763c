"""The canvas and its answer."""
