"""This package makes synthetic data: it generates new samples, and distorts real ones."""
