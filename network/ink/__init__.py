"""Strokes and pictures, their pieces, and how ink becomes a 28x28 frame."""
