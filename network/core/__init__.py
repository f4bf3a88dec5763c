"""The mathematics. It needs numpy alone, and knows nothing of digits."""
