"""Kernels have one source, which runs as plain Python or compiled by Numba.

Importing Numba takes half a second and a first compile several, so neither happens until a
caller asks for `Kernel.compiled`.
"""

import io
import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from onearm.errors import OnearmError

if TYPE_CHECKING:
    from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

NUMBA_BYTES = 200_000_000  # to load or compile a kernel
CALLEES_A_NOTICE = 20  # They take about two seconds, as does the last step, which joins them all.

log = logging.getLogger("onearm")
_options: dict[Callable[..., Any], dict[str, Any]] = {}
_registered: set[Callable[..., Any]] = set()
_lock = threading.Lock()


def callee(**options: Any) -> Callable[[F], F]:
    """Mark a plain function that kernels call. The options are Numba's."""

    def mark(function: F) -> F:
        _options[function] = options
        return function

    return mark


# For a callee that neither makes nor keeps an array, and so can do without reference counts.
inlined = callee(forceinline=True, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def pointed(tables: T) -> T:
    """A named tuple of arrays, or one array, as a kernel's callees can use it fastest.

    Compiled, no index into it may be negative, and a slice must say where it stops.
    """
    return tables


def words_of(cells: "NDArray[Any]") -> "NDArray[Any]":
    """Some `pointed` bytes, eight at a time."""
    return cells.view("i8")


def where(cells: "NDArray[Any]", first: int, byte: int) -> int:
    """Of 64 `pointed` bytes, a bit for each that is this one. Compiled, all are tested at once."""
    return sum(1 << at for at in (cells[first : first + 64] == byte).nonzero()[0].tolist())


def cores() -> int:
    """The threads that kernels can keep busy."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def memory_for(wanted: int) -> int:
    """As many of these bytes as the system will grant, while leaving Numba its own.

    A kernel must not be the one to run out: Numba then aborts, or never frees the arguments.
    """
    import numpy as np

    while True:
        try:
            np.empty(wanted + NUMBA_BYTES, np.uint8)  # It is never written, so it costs nothing.
        except MemoryError:
            if wanted <= 0:
                raise
            wanted //= 2
        else:
            return wanted


class Kernel(Generic[F]):
    """Decorates a serial function over arrays. Compiled, it releases the GIL."""

    def __init__(self, function: F) -> None:
        self.plain = function
        self._compiled: F | None = None

    @property
    def compiled(self) -> F:
        with _lock:
            if self._compiled is None:
                self._compiled = _compile(self.plain)
        return self._compiled

    def fit_for(self, *, heavy: bool) -> F:
        """The compiled form if the work is heavy, or if it is already paid for."""
        return self.compiled if heavy or self._compiled else self.plain


def _compile(function: F) -> F:
    import numba
    import numba.extending

    if numba.config.DISABLE_JIT:  # Some kernels count on integers that wrap, as Python's do not.
        cause = "this needs compiled code, and NUMBA_DISABLE_JIT forbids it"
        raise OnearmError(cause, "Unset that variable, or set it to 0.")
    _teach_numba()
    callees = set(_callees(function))
    for each in callees - _registered:
        numba.extending.register_jitable(**{"error_model": "numpy", **_options[each]})(each)
        _registered.add(each)

    folder = _cache_folder({function, *callees})
    _announce(function, callees)
    kernel = numba.njit(nogil=True, error_model="numpy", **_options.get(function, {}))(function)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in filter(_is_damaged, folder.rglob("*.nb[ic]")):
            file.unlink(missing_ok=True)
        kernel.enable_caching()
    except (OSError, RuntimeError):
        tell(f"{folder.parent} cannot be written, so each run compiles afresh.")
    finally:
        numba.config.CACHE_DIR = usual
    return cast(F, kernel)


def _announce(kernel: Callable[..., Any], callees: set[Callable[..., Any]]) -> None:
    """Say so if it has to be compiled and, in a long wait, how far that has got."""
    from numba.core import event

    done: list[Callable[..., Any]] = []  # the kernel as it starts, and then each callee

    class Watcher(event.Listener):  # type: ignore[misc]
        def on_start(self, step: Any) -> None:
            if step.data["dispatcher"].py_func is kernel:
                tell("Compiling for this computer. That takes some seconds, once.")
                done.append(kernel)

        def on_end(self, step: Any) -> None:
            function = step.data["dispatcher"].py_func
            if function is kernel:
                done.clear()
            elif done and function in callees.difference(done):
                done.append(function)
                if not len(done) % CALLEES_A_NOTICE:
                    log.info(f"Compiling: {len(done) / (len(callees) + CALLEES_A_NOTICE):.0%}")

    event.register("numba:compile", Watcher())


@cache
def _teach_numba() -> None:
    from onearm.pointers import teach

    teach(pointed, words_of, where)


def _is_damaged(file: Path) -> bool:
    """Numba trusts its cache to be whole pickles, but a power cut can leave a file short."""
    import pickletools

    data = io.BytesIO(content := file.read_bytes())
    try:
        while data.tell() < len(content):
            deque(pickletools.genops(data), maxlen=0)
    except ValueError:
        return True
    return not content


@cache
def tell(notice: str) -> None:
    """Once, however many kernels it is true of."""
    log.info(notice)


def _callees(function: Callable[..., Any]) -> Iterator[Callable[..., Any]]:
    for name in function.__code__.co_names:
        found = function.__globals__.get(name)
        if isinstance(found, FunctionType) and found in _options:
            yield found
            yield from _callees(found)


def _cache_folder(functions: set[Callable[..., Any]]) -> Path:
    """Numba misses a change to a callee in another file, so each version has its own folder."""
    import hashlib
    from importlib.metadata import version

    import numba
    from platformdirs import user_cache_path

    sources = sorted((each.__code__.co_filename, each.__name__) for each in functions)
    stamps = [(file, name, Path(file).stat().st_mtime_ns) for file, name in sources]
    digest = hashlib.sha256(repr((version("onearm"), numba.__version__, stamps)).encode())
    root = Path(numba.config.CACHE_DIR or user_cache_path("onearm", appauthor=False))
    return root / "kernels" / digest.hexdigest()[:16]
