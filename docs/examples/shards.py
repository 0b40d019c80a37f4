"""One answer from many SQLite files, each with one symbol's prices for its own range of time.

In each file, `ticks` is a store, which is read through its blocks, or a table with a day and a price.
Dask's workers summarise the files, and only the summaries travel back to be merged.

    python shards.py --fee 0.5 2023.db 2024.db
"""

from __future__ import annotations

import argparse
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlite_max_profit
from distributed import Client

IS_STORE = """SELECT count(*) FROM sqlite_master
              WHERE name LIKE 'ticks' AND sql LIKE 'CREATE VIRTUAL TABLE%max_profit_store%'"""
OF_BLOCKS = "SELECT max_profit_summary(block, 'fee', ?) FROM max_profit_blocks('ticks')"
OF_ROWS = "SELECT max_profit_summary(price, day, 'fee', ?) FROM ticks"


def summarise(path: str, fee: float) -> bytes:
    with closing(sqlite3.connect(f"{Path(path).absolute().as_uri()}?mode=ro", uri=True)) as db:
        sqlite_max_profit.load(db)
        query = OF_BLOCKS if db.execute(IS_STORE).fetchone()[0] else OF_ROWS
        return bytes(db.execute(query, [fee]).fetchone()[0])


def merge(summaries: list[bytes]) -> float:
    with closing(sqlite3.connect(":memory:")) as db:
        sqlite_max_profit.load(db)
        db.execute("CREATE TABLE shards(summary)")
        db.executemany("INSERT INTO shards VALUES (?)", [(summary,) for summary in summaries])
        query = "SELECT max_profit_value(max_profit_merge(summary)) FROM shards"
        return float(db.execute(query).fetchone()[0])


def profit(client: Client, paths: list[str], fee: float) -> float:
    # A file may change, so Dask must not reuse an earlier result for the same path.
    return merge(client.gather(client.map(summarise, paths, fee=fee, pure=False)))


def connect(scheduler: str | None) -> Client:
    if scheduler:
        return Client(scheduler)
    return Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="paths as the workers see them, in any order")
    parser.add_argument("--fee", type=float, default=0)
    parser.add_argument("--scheduler", help="its address; by default, two local worker processes")
    options = parser.parse_args()
    with connect(options.scheduler) as client:
        print(profit(client, options.files, options.fee))


if __name__ == "__main__":
    main()
