"""Runs chunks on this machine's cores. The kernels release the GIL, so threads are enough."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import TypeVar

from onearm.errors import OnearmError
from onearm.jit import cores

MOST_WORKERS = 1024

Task = TypeVar("Task")
Result = TypeVar("Result")


def worker_count(asked: int | None) -> int:
    if asked is None:
        return cores()
    if type(asked) is not int or not 1 <= asked <= MOST_WORKERS:
        raise OnearmError(f"workers cannot be {asked!r}", f"Use from 1 to {MOST_WORKERS:,}.")
    return asked


def on_threads(
    work: Callable[[Task, Callable[[], None]], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """The results in order. `work` gets a check to call often, which raises once this closes."""
    closed = threading.Event()

    def check() -> None:
        if closed.is_set():
            raise CancelledError

    pool = ThreadPoolExecutor(workers, "onearm")
    try:
        started = (pool.submit(work, task, check) for task in tasks)
        for future in ahead(started, lambda: 4 * workers):
            while not wait([future], timeout=0.1).done:  # Windows heeds no Ctrl-C in a plain wait.
                pass
            yield future.result()
    finally:
        closed.set()
        pool.shutdown(wait=False, cancel_futures=True)


def ahead(started: Iterable[Result], most: Callable[[], int]) -> Iterator[Result]:
    """The same items, taken so many ahead of need: workers stay busy and memory stays flat."""
    queue: deque[Result] = deque()
    for each in started:
        queue.append(each)
        while len(queue) >= most():
            yield queue.popleft()
    while queue:
        yield queue.popleft()
