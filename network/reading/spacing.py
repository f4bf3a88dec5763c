"""Where one number ends and the next begins. A gap is judged against the writer's own spacing."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from network.reading.reading import Found

NARROWEST = 0.4  # in digit heights, like all here. A 1 is given this much room.
CLEARLY_WIDER = 0.62  # than the writer's usual gap, and half as much again as that
ALONE = 2.0  # with no other gap to go by
BLUR = 0.08


def chances_of_a_space(found: Sequence[Found]) -> list[float]:
    """Before each mark. There is none round a sign."""
    numerals = [each.mark.upright for each in found if not each.is_sign]
    height = median(box.height for box in numerals) if numerals else 0
    gaps: dict[int, float] = {}
    round_signs: dict[int, float] = {}
    for place, (one, other) in enumerate(pairwise(found if height else ()), start=1):
        margins = sum(max(0, NARROWEST - each.mark.upright.width / height) / 2 for each in (one, other))
        gap = max(0, (other.mark.upright.left - one.mark.upright.right) / height - margins)
        (round_signs if one.is_sign or other.is_sign else gaps)[place] = gap
    # In 2 1/2, only the slash shows how closely this hand writes.
    ranked = sorted(
        (gaps | round_signs if len(gaps) == 1 and any(each.text == "/" for each in found) else gaps).values()
    )
    usual = ranked[(len(ranked) - 1) // 3] if ranked else 0
    limit = ALONE if len(ranked) == 1 else CLEARLY_WIDER + 1.5 * usual
    # A sign that stands far from what is before it, and close to what follows, begins the next column.
    gaps |= {
        place: math.inf
        for place, gap in round_signs.items()
        if found[place].is_sign and found[place].text != "=" and gap > ALONE + 2 * round_signs.get(place + 1, math.inf)
    }
    return [
        (1 + math.tanh((gaps[place] - limit) / BLUR / 2)) / 2 if place in gaps else 0 for place in range(len(found))
    ]
