"""Holds the Playground, whose networks are so small that every weight can be seen and changed."""
