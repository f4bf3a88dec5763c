"""Holds strokes and pictures, and turns their ink into a 28x28 frame."""
