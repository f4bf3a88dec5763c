"""A network with its labels and its card: its file, the user's library, and ONNX."""
