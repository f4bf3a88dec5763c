"""From a photo to blots and tables. steps.py takes it through the others in order. It needs pillow and scipy."""
