"""This package reads samples from files, stores the user's own, and generates new ones."""
