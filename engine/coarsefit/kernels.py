"""How kernels are compiled, cached and spread over threads."""

import hashlib
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")

FASTMATH = {"reassoc", "contract", "nsz"}  # lets sums vectorise, and keeps NaN and infinity


@cache
def _cache_folder() -> Path | None:
    """Keyed on the kernels' source, because numba misses a change in a callee's file."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    key = hashlib.sha256(b"".join(source for source in sources if b"@kernel" in source)).hexdigest()[:16]
    try:
        folder = Path(os.environ.get("COARSEFIT_CACHE_DIR") or Path.home() / ".cache" / "coarsefit") / key
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder if os.access(folder, os.W_OK) else None


def kernel(function: Function) -> Function:
    """`@kernel`: serial, free of the interpreter lock, and cached where a folder is writable.

    Kernels allocate nothing. Their callers lend them scratch arrays, so that taking a row of an array
    costs no reference count.
    """
    folder = _cache_folder()
    config: Any = numba.config
    before, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        options: dict[str, Any] = {"nogil": True, "fastmath": FASTMATH, "error_model": "numpy", "_nrt": False}
        return cast(Function, numba.njit(cache=folder is not None, **options)(function))
    finally:
        config.CACHE_DIR = before


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(int(os.environ.get("COARSEFIT_THREADS") or os.cpu_count() or 1), "coarsefit")


def run_all(work: Callable[[Item], None], items: Iterable[Item]) -> None:
    """Items write to separate memory, so any number of threads gives the same digits."""
    pending = list(items)
    # A forked process inherits the pool but not its threads, hence one pool for each process.
    list(map(work, pending) if len(pending) < 2 else _pool(os.getpid()).map(work, pending))
