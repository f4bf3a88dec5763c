"""The window. Widgets show values and emit signals; all the computing is in `network`."""
