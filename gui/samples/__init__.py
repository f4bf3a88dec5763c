"""The user's own handwriting."""
