"""CPU time, of calls and of other processes. It suffers less than the clock on a busy machine."""

import functools
import os
import subprocess
import sys
import time
from collections.abc import Callable, Container, Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple


def cpu_seconds(work: Callable[[], object], runs: int) -> float:
    """The median. Only compiled kernels are kept from one run to the next."""
    from onearm.exact.sweeping_kernel import gather
    from onearm.tables.states_kernel import advance

    _ = advance.compiled, gather.compiled  # A process's first small sweeps would do without them.
    times = []
    for _ in range(runs + 1):
        _forget()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times[1:])  # The first may compile.


def _forget() -> None:
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("onearm") else ():
            if isinstance(each, functools._lru_cache_wrapper):
                each.cache_clear()


class Process(NamedTuple):
    printed: str
    seconds: float
    megabytes: float | None  # at its peak


def run(
    *command: str | Path | int, env: Mapping[str, str] = {}, allowed: Container[int] = (0,)
) -> Process:
    """On Windows, the time is by the clock, and the memory is unknown."""
    start = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "", **env},
    ) as child:
        assert child.stdout
        printed = child.stdout.read().decode(errors="replace")
        if sys.platform == "win32":
            child.wait()
            seconds, megabytes = time.perf_counter() - start, None
        else:
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            seconds = usage.ru_utime + usage.ru_stime
            megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    if child.returncode not in allowed:
        raise subprocess.CalledProcessError(child.returncode, child.args, printed)
    return Process(printed, seconds, megabytes)


def onearm(*arguments: str | Path | int, env: Mapping[str, str] = {}) -> Process:
    return run(sys.executable, "-m", "onearm", *arguments, env=env)
