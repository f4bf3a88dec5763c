"""The numbers behind "Look inside"."""
