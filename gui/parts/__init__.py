"""Widgets that several screens use, and that know the shared state."""
