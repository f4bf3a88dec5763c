"""Samples to read and to train on: from files, or generated."""
