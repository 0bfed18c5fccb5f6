"""Runs chunks on a Dask cluster. A chunk lost with its worker is played again, to the same end."""

import logging
import pickle
import threading
import time
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from importlib.metadata import version
from typing import Any

from onearm.errors import OnearmError
from onearm.simulation.chunks import Chunk, play_chunk
from onearm.simulation.result import Simulation
from onearm.simulation.simulator import Simulator
from onearm.simulation.tally import Tally
from onearm.simulation.workers import ahead
from onearm.text import quoted

CONNECT_SECONDS = 4
RECOUNT_SECONDS = 2  # between counts of the cluster's threads

log = logging.getLogger("onearm")


class ClusterFailed(OnearmError):
    """`result` has the rounds that were finished, if any were."""

    result: Simulation | None = None


def on_cluster(
    address: str, simulator: Simulator, seed: int, chunks: Iterable[Chunk]
) -> Generator[Tally, None, None]:
    """Each chunk's tally, in order."""
    client = _connect(address)
    try:
        threads = _Threads(client)
        # A task, where `scatter` would leave the only copy to be lost with a worker.
        shared = client.submit(_unpack, version("onearm"), pickle.dumps(simulator), pure=False)
        started = (client.submit(_play, shared, seed, chunk, pure=False) for chunk in chunks)
        for future in ahead(started, lambda: 4 * max(threads.count(), 1)):
            yield _result(future, threads)
    except OnearmError:
        raise
    except Exception as error:
        cause = f"the cluster failed ({type(error).__name__}: {quoted(error)})"
        fix = "Check that it is up, and that its scheduler and workers have this onearm installed."
        raise ClusterFailed(cause, fix, address) from error
    finally:
        client.close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        fix = 'Install it from onearm\'s folder, with: pip install ".[cluster]"'
        raise OnearmError("a scheduler needs Dask, which is not installed", fix) from None
    fix = 'Start one with "dask scheduler", and give its address, as in tcp://10.0.0.5:8786.'
    if not address.strip():
        raise OnearmError("the scheduler's address is empty", fix)
    connected: Future[Any] = Future()

    def connect(client_type: Any) -> None:
        try:
            client = client_type(address, timeout=CONNECT_SECONDS, set_as_default=False)
            connected.set_result(client)
        except Exception as error:  # Dask has many ways to say that an address is no good.
            connected.set_exception(error)

    # Dask's own time limit does not cover a port that is open and says nothing.
    threading.Thread(target=connect, args=[Client], daemon=True).start()
    try:
        return connected.result(timeout=2 * CONNECT_SECONDS)
    except Exception as error:
        raise OnearmError(f"no Dask scheduler answers at {quoted(address)}", fix) from error


class _Threads:
    """The size of the cluster, which may change during a run."""

    def __init__(self, client: Any) -> None:
        self._client, self._count, self._due = client, -1, 0.0

    def count(self) -> int:
        if time.monotonic() >= self._due:
            count = sum(self._client.nthreads().values())
            if count == 0 != self._count:
                log.warning("The cluster has no workers. Waiting for one; Ctrl-C gives up.")
            self._count, self._due = count, time.monotonic() + RECOUNT_SECONDS
        return self._count


def _result(future: Any, threads: _Threads) -> Tally:
    from distributed import KilledWorker

    while True:
        try:
            tally: Tally = future.result(timeout=RECOUNT_SECONDS)
            return tally
        except TimeoutError:
            threads.count()
        except KilledWorker:  # After a few deaths Dask blames the task, but every chunk is alike.
            log.warning("Workers keep dying: see their logs. Playing on; Ctrl-C gives up.")
            future.retry()


def _unpack(wanted: str, pickled: bytes) -> Simulator:
    if (here := version("onearm")) != wanted:
        cause = f"a worker has onearm {here}, and this is {wanted}"
        raise OnearmError(cause, "Install the same version on every machine.")
    simulator: Simulator = pickle.loads(pickled)
    return simulator


def _play(simulator: Simulator, seed: int, chunk: Chunk) -> Tally:
    return play_chunk(simulator, seed, chunk, lambda: None)
