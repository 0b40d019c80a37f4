"""The plugin for Datasette and sqlite-utils. It changes no setting of its host, and never stops it."""

import contextlib
import sqlite3
import threading
import warnings

from pluggy import HookimplMarker

from . import load, loadable_path

_first_failure = threading.Lock()


@HookimplMarker("datasette")
@HookimplMarker("sqlite_utils")
def prepare_connection(conn: sqlite3.Connection) -> None:
    # A host may use another driver than sqlite3, whose errors have no common base with its.
    with contextlib.suppress(Exception):
        # This works only if the host has turned loading on, and then it stays on.
        conn.load_extension(loadable_path())
        return
    try:
        load(conn)
    except Exception as error:
        if _first_failure.acquire(blocking=False):
            warnings.warn(f"Going on without max_profit's functions. {error}", stacklevel=2)
