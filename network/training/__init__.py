"""Recipes, a training run, and teaching a model one person's handwriting."""
