"""Trains models from recipes, teaches a model one person's handwriting, and trains the finder."""
