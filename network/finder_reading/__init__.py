"""Reads with the finder. It is measured beside `network.reading`, which it is to replace, and is not yet in use."""
