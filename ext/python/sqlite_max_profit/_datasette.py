"""The plugin that Datasette finds through the package's entry points."""

import sqlite3

from datasette import hookimpl

from . import load


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    load(conn)
