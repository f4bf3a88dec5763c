"""The theme, and parts that show values and emit signals."""
