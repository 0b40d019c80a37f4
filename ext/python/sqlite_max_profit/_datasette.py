"""The plugin that Datasette finds through the package's entry points."""

import sqlite3

from datasette import hookimpl

from ._plugin import prepare


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    prepare(conn)
