"""Networks so small that every weight can be seen and changed."""
