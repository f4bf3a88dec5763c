"""Learning one person's handwriting."""
