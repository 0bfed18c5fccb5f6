"""Work in the background, which reports as it goes and can be cancelled at any time."""

import secrets
from collections.abc import Callable, Iterator
from threading import Condition, Lock, Thread

from onearm.errors import GameError, OnearmError
from onearm.floor import NotFound
from onearm.game.writing import Data
from onearm.progress import Progress, checkpoint
from onearm.web.studio.document import fault_of

PATIENCE_SECONDS = 0.5  # for news, after which a caller is told the share done
MOST_JOBS = 30  # Past this, the oldest that have ended are forgotten.

Work = Callable[[Progress], Iterator[Data]]  # Each finding replaces the one before.


class _Cancelled(BaseException):
    """No handler of errors within the work is to catch it."""


class Job:
    def __init__(self, work: Work) -> None:
        self._state: Data = {"count": 0, "status": "working", "done": 0.0, "found": None}
        self._changed = Condition()
        Thread(target=self._run, args=[work], daemon=True).start()

    @property
    def is_working(self) -> bool:
        return bool(self._state["status"] == "working")

    def news(self, seen: int) -> Data:
        """Its state, as soon as its `count` of reports has passed `seen`."""
        with self._changed:
            self._changed.wait_for(lambda: self._state["count"] > seen, PATIENCE_SECONDS)
            return dict(self._state)

    def cancel(self) -> None:
        self._report(status="cancelled")

    def _report(self, **news: object) -> None:
        with self._changed:
            if self.is_working:
                self._state.update(news, count=self._state["count"] + 1)
                self._changed.notify_all()

    def _stop_if_cancelled(self) -> None:
        if not self.is_working:
            raise _Cancelled

    def _progress(self, done: float) -> None:
        checkpoint.get()()  # That of whoever calls: a sheet may outlive the job that made it.
        self._state["done"] = float(done)

    def _run(self, work: Work) -> None:
        checkpoint.set(self._stop_if_cancelled)
        try:
            for found in work(self._progress):
                self._report(found=found)
                self._stop_if_cancelled()
            self._report(status="done")
        except _Cancelled:
            pass
        except GameError as error:
            self._report(status="failed", error=str(error), fault=fault_of(error))
        except OnearmError as error:
            self._report(status="failed", error=str(error))
        finally:  # A bug keeps its traceback, and the page must not wait for ever.
            self._report(status="failed", error="The work was cut short. See the terminal.")


class Jobs:
    """Each of the browser's tabs has at most one of each kind at work."""

    def __init__(self) -> None:
        self._all: dict[str, tuple[str, str, Job]] = {}  # by id, with its tab and kind
        self._lock = Lock()

    def start(self, tab: str, kind: str, work: Work) -> str:
        with self._lock:
            for job_id, (*owner, job) in list(self._all.items()):
                if owner == [tab, kind]:
                    job.cancel()
                if len(self._all) >= MOST_JOBS and not job.is_working:
                    del self._all[job_id]
            self._all[job_id := secrets.token_hex(8)] = tab, kind, Job(work)
        return job_id

    def find(self, job_id: str) -> Job:
        if found := self._all.get(job_id):
            return found[-1]
        raise NotFound("newer work has replaced this")

    def cancel(self, tab: str | None = None) -> None:
        """Those of one tab, or else all."""
        with self._lock:
            for owner, _, job in self._all.values():
                if tab in (owner, None):
                    job.cancel()
