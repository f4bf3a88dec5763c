"""Holds the theme, and widgets that only show values and emit signals."""
