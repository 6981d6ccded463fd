"""Runs a reader in a process of its own.

The C libraries behind NetCDF are not thread-safe, and one damaged byte can make them crash or loop for ever.
"""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Lock

from coarsefit_service.readers.table import Table

_ONE_AT_A_TIME = Lock()


def read_apart(read: Callable[[bytes], Table], content: bytes, seconds: float) -> Table:
    """Raises what the reader raises, or EOFError if it crashes or runs out of time."""
    with _ONE_AT_A_TIME:
        if _worker().poll() is not None:
            _stop_worker()
        worker = _worker()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((read, content, seconds), worker.stdin)
            worker.stdin.flush()
            reply: Table | Exception = pickle.load(worker.stdout)
        except BaseException:
            _stop_worker()
            raise
    if isinstance(reply, Exception):
        raise reply
    return reply


@cache
def _worker() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)


@atexit.register
def _stop_worker() -> None:
    if _worker.cache_info().currsize:
        with suppress(BrokenPipeError), _worker() as worker:
            worker.kill()
        _worker.cache_clear()


def serve() -> None:
    """The worker's loop. It ends when the service does, as its input is then closed."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not mix with the replies
    while True:
        try:
            read, content, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        faulthandler.dump_traceback_later(seconds, exit=True)  # works even while C code holds the interpreter
        try:
            reply = read(content)
        except Exception as error:
            reply = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()
        del content, reply
