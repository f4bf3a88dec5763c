import itertools
import math

import numpy as np
import pytest

from network.reading.candidates import Candidate
from network.reading.grammar import END, START, follow
from network.reading.search import Option, best_chain


@pytest.mark.parametrize("seed", range(20))
def test_the_search_agrees_with_listing_every_chain(seed):
    random = np.random.default_rng(seed)
    spans = [Candidate(first, end) for first in range(4) for end in range(first + 1, 5)]
    options = [
        Option(span, text, random.random())
        for span in spans
        for text in random.choice([*"17.+()", ""], 2, replace=False).tolist()
    ]

    def chains(first):
        starts = [each for each in options if each.candidate.first == first]
        return [[each, *rest] for each in starts for rest in chains(each.candidate.end)] if first < 4 else [[]]

    def weight(chain):
        texts = [each.text for each in chain if each.text]
        steps = itertools.accumulate([*texts, END], lambda at, text: follow(at[0], text), initial=((START, 0), 1))
        return math.prod(factor for _, factor in steps) * math.prod(each.weight for each in chain)

    def text(chain):
        return "".join(each.text for each in chain)

    best, found = max(chains(0), key=weight), best_chain(options, [1] * 4)
    assert [option for option, _ in found.options] == best
    agreeing = sum(weight(chain) for chain in chains(0) if text(chain) == text(best))
    assert found.confidence == pytest.approx(agreeing / sum(map(weight, chains(0))))
