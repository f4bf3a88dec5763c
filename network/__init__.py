"""Inkling without its window: a neural network written from scratch, and all that it needs to read digits."""

from network.core.descent import train
from network.core.gradient_check import check_gradients
from network.core.mlp import Network
from network.data.mnist import load_mnist
from network.errors import InklingError
from network.explain.saliency import evidence
from network.models.library import load_model
from network.reading.script import read

__all__ = ["InklingError", "Network", "check_gradients", "evidence", "load_mnist", "load_model", "read", "train"]
__version__ = "2.1.0"
