"""What the window knows and does. There is no widget in here."""
