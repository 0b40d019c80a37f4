"""The max_profit SQLite extension: call `load(connection)`, then use it in SQL."""

import sqlite3
import sys
from pathlib import Path

__all__ = ["load", "loadable_path"]


def loadable_path() -> str:
    """The library's file, for anything else that loads SQLite extensions."""
    suffix = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
    return str(Path(__file__).resolve().with_name(f"max_profit.{suffix}"))


def load(connection: sqlite3.Connection) -> None:
    """Adds the functions to the connection, and leaves its loading of extensions off."""
    if not hasattr(connection, "enable_load_extension"):
        raise sqlite3.NotSupportedError(
            "max_profit: this Python's sqlite3 module cannot load extensions. Use a Python from"
            " your Linux distribution, Homebrew or conda-forge, or build one with"
            " --enable-loadable-sqlite-extensions (for pyenv, put that in PYTHON_CONFIGURE_OPTS)."
        )
    connection.enable_load_extension(True)
    try:
        connection.load_extension(loadable_path())
    finally:
        connection.enable_load_extension(False)
