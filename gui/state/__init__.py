"""Holds what the window knows and does. Nothing in this package is a widget."""
