"""The plugin that sqlite-utils finds through the package's entry points."""

import sqlite3

from sqlite_utils import hookimpl

from . import load


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    load(conn)
