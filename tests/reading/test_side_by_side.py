from handwriting import written

from network import Network, read
from network.data.dataset import Dataset, Sample
from network.ink.drawing import Drawing
from network.models.model import Model


def model_of(*texts):
    """It takes everything for the first of these."""
    net = Network([784, len(texts)], loss="cross_entropy", seed=0)
    net.biases[0][0] = 100
    examples = Dataset.of([Sample(Drawing.of(written(text)), text) for text in texts]).for_labels(list(texts))
    return Model(net, labels=list(texts), is_of_symbols=True, examples=examples)


def test_symbols_side_by_side_are_read_one_by_one_and_a_dot_goes_with_its_neighbour():
    assert read(written("KX._K"), model_of("K", "X")).rows == [["K", "K", "K"]]


def test_a_symbol_that_is_made_of_parts_side_by_side_stays_whole():
    assert read(written("000"), model_of("000", "X")).rows == [["000"]]


def test_symbols_that_are_named_as_signs_make_no_sum():
    assert read(written("XKX"), model_of("=", "X")).sums == []
