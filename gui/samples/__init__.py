"""Holds the Samples screen, where the user keeps their own digits and symbols."""
