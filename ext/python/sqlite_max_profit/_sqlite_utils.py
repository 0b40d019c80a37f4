"""The plugin that sqlite-utils finds through the package's entry points."""

import sqlite3

from sqlite_utils import hookimpl

from ._plugin import prepare


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    prepare(conn)
