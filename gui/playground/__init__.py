"""XOR, where every weight can be seen."""
