"""Holds the training dialog, in which the user sets up a run and watches it."""
