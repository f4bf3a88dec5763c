"""Correcting the app, and the samples that it keeps."""
