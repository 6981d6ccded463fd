"""Compiled kernels on disk, each under a digest of all that was compiled into it.

numba's own cache looks only at a function's own file, and so misses a change in a callee or a constant elsewhere.
"""

import hashlib
import inspect
import os
import pickle
import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import types
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic
from numba.core.serialize import dumps


class KernelCache(NullCache):
    """A file is written whole and never changes, so any processes, versions and processors can share a folder."""

    def __init__(self, kernel: Any, shared_options: dict[str, Any]) -> None:
        self._kernel, self._shared_options = kernel, shared_options

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        name = self._file_name(sig)
        for folder in _folders():
            with suppress(OSError, EOFError, pickle.UnpicklingError):  # a power cut may have left it short
                compiled: Any = CompileResult
                return compiled._rebuild(target_context, *pickle.loads((folder / name).read_bytes()))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # it holds addresses in this process
            return
        path = _folders()[0] / self._file_name(sig)
        draft = path.with_suffix(f".{secrets.token_hex(8)}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(dumps(cres._reduce()))  # type: ignore[no-untyped-call]
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def _file_name(self, signature: Any) -> str:
        tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
        switches = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
        processor = self._kernel.targetctx.codegen().magic_tuple()
        whole = self._kernel, tuple(signature), self._shared_options, tools, switches, processor
        digest = hashlib.sha256(repr(list(_described(whole, set()))).encode()).hexdigest()
        return f"{self._kernel.__name__}-{digest[:32]}.kernel"


def _folders() -> list[Path]:
    """All are read, and the first is written."""
    given = os.environ.get("COARSEFIT_CACHE_DIR", "").split(os.pathsep)
    own = os.path.expanduser("~/.cache/coarsefit")  # noqa: PTH111 (Path would raise for a user with no home)
    return [Path(each) for each in given if each] or [Path(own)]


def _described(value: Any, seen: set[FunctionType]) -> Iterator[object]:
    """All that the compiler can see of a value. Paths and line numbers are left out."""
    parts: list[Any] = []
    if isinstance(value, Dispatcher):
        parts = [value.py_func, value.targetoptions]
    elif isinstance(value, _Intrinsic):  # the operators on what it gives are defined beside it
        yield repr(value), inspect.getsource(sys.modules[value.__module__])
    elif isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        if value not in seen and value.__module__.partition(".")[0] not in ("numpy", "numba"):
            seen.add(value)
            parts = [value.__code__, value.__defaults__, value.__kwdefaults__, _outer_values(value)]
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames, value.co_argcount
        parts = list(value.co_consts)
    elif isinstance(value, types.Type):
        yield str(value)  # which has a record's name, but not the order of its fields
        parts = [getattr(value, "fields", None), *(value.types if isinstance(value, types.BaseTuple) else ())]  # type: ignore[attr-defined]
    elif isinstance(value, ModuleType):
        yield value.__name__
    elif isinstance(value, type):
        yield value.__module__, value.__qualname__, getattr(value, "_fields", None)
        parts = [getattr(value, "_field_defaults", None), dict(getattr(value, "__members__", {}))]
    elif isinstance(value, tuple | list):
        parts = [type(value), *value]
    elif isinstance(value, dict):
        parts = [each for item in sorted(value.items()) for each in item]
    elif isinstance(value, set | frozenset):
        parts = sorted(value, key=repr)
    else:
        yield value if isinstance(value, str) else pickle.dumps(value)
    yield len(parts)
    for part in parts:
        yield from _described(part, seen)


def _outer_values(function: FunctionType) -> dict[str, Any]:
    """The globals, their modules' attributes and the enclosed variables that it names: numba makes constants of all."""
    names = _names(function.__code__)
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    found |= {f"<{name}>": cell.cell_contents for name, cell in cells}
    package = function.__module__.partition(".")[0]
    unread = list(found.values())
    while unread:
        module = unread.pop()
        if isinstance(module, ModuleType) and module.__name__.partition(".")[0] == package:
            members = {f"{module.__name__}.{name}": vars(module)[name] for name in names & set(vars(module))}
            unread += [member for name, member in members.items() if name not in found]
            found |= members
    return found


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(each) for each in code.co_consts if isinstance(each, CodeType)))
