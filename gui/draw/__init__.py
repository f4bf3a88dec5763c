"""Holds the Draw screen: the canvas, its answer, and the network at work."""
