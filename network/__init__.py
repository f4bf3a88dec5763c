"""Inkling without its window: a neural network written from scratch, and all that it needs to read digits."""

from network.data.mnist import load_mnist
from network.errors import InklingError
from network.explain.saliency import evidence
from network.library import load_model
from network.mlp import Network
from network.training import train

__all__ = ["InklingError", "Network", "evidence", "load_mnist", "load_model", "train"]
__version__ = "1.0.0"
