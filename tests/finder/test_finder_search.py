import itertools
import math

import numpy as np
import pytest

from network.finder_reading.grammar import END, START, follow
from network.finder_reading.search import Option, best_chain


def weight(chain):
    texts = [each.text for each in chain if each.text]
    steps = itertools.accumulate([*texts, END], lambda at, text: follow(at[0], text), initial=((START, 0), 1))
    return math.prod(factor for _, factor in steps) * math.prod(each.chance for each in chain)


@pytest.mark.parametrize("seed", range(20))
def test_the_search_agrees_with_listing_every_chain(seed):
    random = np.random.default_rng(seed)
    marks = [
        [Option(text, *[random.random()] * 2) for text in random.choice([*"17.+()", ""], 3, replace=False).tolist()]
        for _ in range(5)
    ]
    chains = list(itertools.product(*marks))
    best, total, found = max(chains, key=weight), sum(map(weight, chains)), best_chain(marks)
    assert found.texts == [option.text for option in best]
    assert found.confidence == pytest.approx(weight(best) / total)
    agreeing = [sum(weight(chain) for chain in chains if chain[place] == best[place]) for place in range(5)]
    assert found.chances == pytest.approx(np.divide(agreeing, total))


def test_an_option_with_no_appeal_only_adds_doubt():
    found = best_chain([[Option("1", 0.2, 1), Option("7", 0.8, 0)]])
    assert (found.texts, found.confidence) == (["1"], pytest.approx(0.2))
