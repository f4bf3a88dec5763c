"""Turns ink into text: it weighs what the finder and the model say, lays the marks out, and works out sums."""
