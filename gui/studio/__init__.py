"""The training dialog: train, compare and evaluate models."""
