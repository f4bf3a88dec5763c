"""Comparing, managing and evaluating models."""
