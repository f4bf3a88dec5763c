"""From ink to text. Only this room decides what belongs to which mark."""
