"""Holds the Inside screen, whose views show how the network reads and how it learns."""
