"""A reader for each kind of file. network/data/sources.py chooses among them."""
