"""What the plugins share. They are guests: they change no setting of their host, and never stop it."""

import contextlib
import sqlite3
import threading
import warnings

from . import load, loadable_path

_first_failure = threading.Lock()


def prepare(connection: sqlite3.Connection) -> None:
    # A host may use another driver than sqlite3, whose errors have no common base with its.
    with contextlib.suppress(Exception):
        # This works only if the host has turned loading on, and then it stays on.
        connection.load_extension(loadable_path())
        return
    try:
        load(connection)
    except Exception as error:
        if _first_failure.acquire(blocking=False):
            warnings.warn(f"Going on without max_profit's functions. {error}", stacklevel=2)
