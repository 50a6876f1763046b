"""Has Dask's workers make a data set's candidates.

A block of candidates depends only on the recipe and its indices, so Dask can make a lost one again.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from . import _native

try:
    from distributed import Client, Future
except ImportError as missing:
    raise ImportError("a scheduler needs Dask: install quandary with its extra `dask`") from missing

LARGEST_BLOCK = 2000
BLOCKS_PER_THREAD = 3


def make(version: str, recipe: str, start: int, end: int) -> str:
    if version != _native.VERSION:
        raise RuntimeError(f"a worker has Quandary {_native.VERSION}, but the client has {version}")
    return _native.candidates(recipe, start, end)


@contextmanager
def supply(scheduler: str | Client, recipe: str, count: int) -> Iterator[Callable[[int], str]]:
    """Gives a function from an index to the candidates that start there, which works ahead."""
    with ExitStack() as stack:
        client = (
            scheduler
            if isinstance(scheduler, Client)
            else stack.enter_context(Client(scheduler, set_as_default=False))
        )
        pending: deque[tuple[int, Future[str]]] = deque()
        stack.callback(lambda: client.cancel([future for _, future in pending]))

        def fetch(start: int) -> str:
            ahead = BLOCKS_PER_THREAD * max(1, sum(client.nthreads().values()))
            size = max(1, min(LARGEST_BLOCK, count // (4 * ahead)))
            while len(pending) < ahead:
                first = pending[-1][0] if pending else start
                task = client.submit(
                    make, _native.VERSION, recipe, first, first + size, pure=False, priority=-first
                )
                pending.append((first + size, task))
            return str(pending.popleft()[1].result())

        yield fetch
