"""From ink to frames: strokes or a picture -> marks -> one 28x28 frame for each."""
