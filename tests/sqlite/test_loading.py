"""Loading the library: under another name, and more than once."""

import shutil
import sqlite3
from contextlib import closing

from shell import LIBRARY

PRICES = "(VALUES (7), (1), (5), (3), (6), (4))"


def test_a_renamed_library(expect, tmp_path):
    renamed = shutil.copy(LIBRARY, tmp_path / f"libprofit-1.2{LIBRARY.suffix}")
    expect(f".load '{renamed}'\nSELECT max_profit(column1) FROM {PRICES};", "7", load=False)


def test_a_second_load_on_every_row(expect):
    expect(
        f"SELECT max_profit(column1), count(load_extension('build/max_profit')) FROM {PRICES};",
        "7|0",
    )


def test_a_second_load_leaves_an_open_store_alone(expect, tmp_path):
    """With rows that are not yet written, and from another copy of the library too."""
    copy = shutil.copy(LIBRARY, tmp_path / f"copy{LIBRARY.suffix}")
    expect(
        f"""CREATE VIRTUAL TABLE ticks USING max_profit_store;
        BEGIN;
        INSERT INTO ticks(day, price) VALUES (2, 1), (1, 7), (3, 5);
.load build/max_profit
        INSERT INTO ticks(day, price) VALUES (4, 3), (5, 6);
.load '{copy}'
        SELECT max_profit(block) FROM max_profit_blocks('ticks');
        INSERT INTO ticks(day, price) SELECT day + 5, coalesce(load_extension('{copy}'), price) FROM ticks;
        COMMIT;
        SELECT count(*), max_profit(price), count(load_extension('build/max_profit')) FROM ticks;""",
        "7",
        "10|15|0",
    )


def test_loading_leaves_a_shadow_table_protected(expect, tmp_path):
    """From SQLite 3.48, a SELECT while loading would read the schema before the module is there."""
    database = tmp_path / "kept.db"
    fill = "CREATE VIRTUAL TABLE t USING max_profit_store; INSERT INTO t(day, price) VALUES (1, 5);"
    expect(fill, database=database)
    expect(
        ".output /dev/null\n.dbconfig defensive on\n.output\n.load build/max_profit\n"
        "DELETE FROM t_blocks;\nSELECT count(*) FROM t;",
        "! table t_blocks may not be modified",
        "1",
        database=database,
        load=False,
    )


def test_loading_does_not_wait_for_a_locked_file(expect, tmp_path):
    """The busy timeout is far longer than the shell is given to end."""
    database = tmp_path / "locked.db"
    with closing(sqlite3.connect(database)) as holder:
        holder.executescript("CREATE TABLE t(a); BEGIN EXCLUSIVE")
        script = ".timeout 100000000\n.load build/max_profit\n.print loaded"
        expect(script, "loaded", database=database, load=False)
