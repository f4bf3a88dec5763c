"""Holds the widgets and actions that several screens use, and that know the shared state."""
