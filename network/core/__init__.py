"""This package holds the mathematics. It needs only numpy, and knows nothing about digits."""
