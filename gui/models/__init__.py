"""Holds the Models screen, which compares, manages and tests models."""
