"""Setting up a run and watching it."""
