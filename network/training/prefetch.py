"""Makes the next batches in a second thread while the network learns from this one, which is called prefetching."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

from network.arrays import Floats, Integers
from network.core.descent import Descent, Fetch, shuffles

AHEAD = 8  # batches


@contextmanager
def prefetched(fetch: Fetch, count: int, descent: Descent) -> Iterator[Fetch]:
    """Give a `fetch` for `descend` whose batches are ready in advance.

    It knows which will be asked for, since the seed decides the shuffle. One thread makes them all, in that order, so
    the run is the same as without it.
    """
    size = descent.batch_size or count
    upcoming = (order[start : start + size] for order in shuffles(count, descent) for start in range(0, count, size))
    maker = ThreadPoolExecutor(max_workers=1)
    orders = (maker.submit(fetch, rows) for rows in upcoming)
    waiting = deque(islice(orders, AHEAD))

    def next_batch(rows: Integers) -> tuple[Floats, Floats]:
        waiting.extend(islice(orders, 1))
        return waiting.popleft().result()

    try:
        yield next_batch
    finally:
        maker.shutdown(cancel_futures=True)
