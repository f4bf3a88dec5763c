"""Runs the reader over many samples, to measure a model on them or to turn them into frames to learn from."""
