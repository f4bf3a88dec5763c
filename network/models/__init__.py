"""A model is a network with its labels and its model card. This package saves, finds and exports models."""
