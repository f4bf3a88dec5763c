"""Writes and distorts samples."""
