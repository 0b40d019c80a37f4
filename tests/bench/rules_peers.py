"""Part of `make bench-peers`: a fee and a limit on trades, against compiled loops over Parquet.

Both sides open their file in every turn. The loops trust the file's order, read only its prices,
and are compiled beforehand.
"""

import math
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import numba
import numpy as np
import polars
from numpy.typing import NDArray

ROWS = 5_000_000
TURNS = 5

Prices = NDArray[np.float64]


@numba.njit(fastmath=True)
def with_fee(prices: Prices, fee: float) -> float:
    idle, held = 0.0, -prices[0]
    for price in prices:
        idle, held = max(idle, held + (price - fee)), max(held, idle - price)
    return idle


@numba.njit(fastmath=True)
def with_max_trades(prices: Prices, limit: int) -> float:
    """Two inner loops without a carried value, so that the compiler can use vectors."""
    idle, held = np.zeros(limit + 1), np.full(limit, -prices[0])
    for price in prices:
        for k in range(limit):
            held[k] = max(held[k], idle[k] - price)
        for k in range(limit):
            idle[k + 1] = max(idle[k + 1], held[k] + price)
    return float(idle[limit])


RACES = [("fee", 0.05, with_fee), *(("max_trades", k, with_max_trades) for k in (10, 1000))]


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path)
    db.enable_load_extension(True)
    db.load_extension(sys.argv[1])
    return db


def make_files(store: Path, parquet: Path) -> None:
    market = Path(__file__).with_name("market.sql").read_text().replace(":rows", str(ROWS))
    with closing(connect(store)) as db:
        db.executescript(f"""{market.replace("CREATE TABLE", "CREATE TEMP TABLE")}
            CREATE VIRTUAL TABLE store USING max_profit_store;
            INSERT INTO store(day, price) SELECT * FROM market;""")
        rows = db.execute("SELECT * FROM market").fetchall()
    polars.DataFrame(rows, schema=["day", "price"], orient="row").write_parquet(parquet)


def from_store(path: Path, rule: str, value: float) -> float:
    with closing(connect(path)) as db:
        query = "SELECT max_profit(block, ?, ?) FROM max_profit_blocks('store')"
        return float(db.execute(query, (rule, value)).fetchone()[0])


def from_parquet(path: Path, loop: Callable[[Prices, float], float], value: float) -> float:
    return loop(polars.read_parquet(path, columns=["price"])["price"].to_numpy(), value)


def wall_ms(compute: Callable[[], float]) -> float:
    start = time.perf_counter()
    compute()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    print(f"{ROWS} rows from a file. Wall time in ms, median of turns.")
    print(f"{'':20}{'max_profit':>12}{'numba ' + numba.__version__:>16}{'times as fast':>16}")
    with tempfile.TemporaryDirectory() as folder:
        store, parquet = Path(folder, "store.db"), Path(folder, "ticks.parquet")
        make_files(store, parquet)
        for rule, value, loop in RACES:
            ours = partial(from_store, store, rule, value)
            theirs = partial(from_parquet, parquet, loop, value)
            if not math.isclose(ours(), theirs(), rel_tol=1e-8):
                sys.exit(f"{rule} {value} gave {ours()}, and the loop {theirs()}")
            turns = [(wall_ms(ours), wall_ms(theirs)) for _ in range(TURNS)]
            our_ms, their_ms = (statistics.median(side) for side in zip(*turns, strict=True))
            print(f"{f'{rule} {value}':20}{our_ms:12.1f}{their_ms:16.1f}{their_ms / our_ms:16.2f}")


if __name__ == "__main__":
    main()
