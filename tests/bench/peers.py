"""`make bench-peers`: the same rows through other tools, in turns, checked by exact arithmetic."""

import json
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pandas
import polars

HERE = Path(__file__).parent
ROWS = 5_000_000
TURNS = 3
TABLES = ("ticks", "shuffled")
LAG = """SELECT sum(CASE WHEN rise > 0 THEN rise END)
         FROM (SELECT price - lag(price) OVER (ORDER BY time) AS rise FROM {})"""


@dataclass
class Run:
    answer: float
    wall: float
    cpu: float


@dataclass
class Peer:
    name: str
    data: str
    run: Callable[[str], Run]  # takes the table's name


def timed(compute: Callable[[str], float]) -> Callable[[str], Run]:
    def run(table: str) -> Run:
        wall, cpu = time.perf_counter(), time.process_time()
        answer = compute(table)
        return Run(answer, time.perf_counter() - wall, time.process_time() - cpu)

    return run


def make_database(path: Path, library: str) -> sqlite3.Connection:
    db = sqlite3.connect(path)
    db.enable_load_extension(True)
    db.load_extension(library)
    db.executescript((HERE / "history.sql").read_text().replace(":rows", str(ROWS)))
    for table in TABLES:
        db.execute(f"""CREATE TABLE {table}_summaries AS SELECT max_profit_summary(price, time) AS s
                       FROM {table} GROUP BY time / {ROWS // 500}""")
    return db


def exact_answer(db: sqlite3.Connection) -> float:
    """In whole cents."""
    cents = [round(price * 100) for (price,) in db.execute("SELECT price FROM ticks ORDER BY time")]
    return sum(max(b - a, 0) for a, b in zip(cents, cents[1:], strict=False)) / 100


def sqlite_peers(db: sqlite3.Connection) -> list[Peer]:
    def query(sql: str) -> Callable[[str], Run]:
        return timed(lambda table: float(db.execute(sql.format(table)).fetchone()[0]))

    def through_pandas(table: str) -> float:
        frame = pandas.read_sql(f"SELECT time, price FROM {table}", db).sort_values("time")
        return float(frame.price.diff().clip(lower=0).sum())

    merged = "SELECT max_profit_value(max_profit_merge(s)) FROM {}_summaries"
    return [
        Peer("max_profit(price, time)", "on disk", query("SELECT max_profit(price, time) FROM {}")),
        Peer("max_profit(price)", "on disk", query("SELECT max_profit(price) FROM {}")),
        Peer("max_profit_merge", "summarised", query(merged)),
        Peer(f"SQLite {sqlite3.sqlite_version} lag()", "on disk", query(LAG)),
        Peer(f"pandas {pandas.__version__} from SQLite", "on disk", timed(through_pandas)),
    ]


def column_peers(files: dict[str, Path]) -> list[Peer]:
    frames = {table: polars.read_csv(path) for table, path in files.items()}
    duck = duckdb.connect()
    for table, path in files.items():
        duck.execute(f"CREATE TABLE {table} AS FROM read_csv(?)", [str(path)])

    def through_duckdb(table: str) -> float:
        return float(duck.execute(LAG.format(table)).fetchall()[0][0])

    def through_polars(table: str) -> float:
        return float(frames[table].sort("time")["price"].diff().clip(lower_bound=0).sum())

    return [
        Peer(f"DuckDB {duckdb.__version__} lag()", "in memory", timed(through_duckdb)),
        Peer(f"Polars {polars.__version__}", "in memory", timed(through_polars)),
    ]


def clickhouse_peers(node: "subprocess.Popen[str]", files: dict[str, Path]) -> list[Peer]:
    def ask(sql: str) -> tuple[str, float, float]:
        assert node.stdin and node.stdout
        print(sql, file=node.stdin, flush=True)
        reply = json.loads(node.stdout.readline())
        return reply["answer"], reply["wall"], reply["cpu"]

    def query(sql: str) -> Callable[[str], Run]:
        def run(table: str) -> Run:
            answer, wall, cpu = ask(sql.format(table))
            return Run(float(answer), wall, cpu)

        return run

    for table, path in files.items():
        rows = f"file('{path}', CSVWithNames, 'time Int64, price Float64')"
        ask(
            f"CREATE TABLE {table} ENGINE = Memory AS SELECT * FROM {rows} SETTINGS max_threads = 1"
        )
    name = "ClickHouse " + ask("SELECT version()")[0].rsplit(".", 2)[0]
    ordered = "SELECT deltaSum(price) FROM (SELECT price FROM {} ORDER BY time)"
    return [
        Peer(f"{name} deltaSum", "in memory", query("SELECT deltaSum(price) FROM {}")),
        Peer(f"{name} deltaSum, ORDER BY", "in memory", query(ordered)),
        Peer(
            f"{name} deltaSumTimestamp",
            "in memory",
            query("SELECT deltaSumTimestamp(price, time) FROM {}"),
        ),
    ]


def describe(runs: list[Run], exact: float) -> str:
    wall, cpu = (
        1000 * statistics.median(x) for x in zip(*((r.wall, r.cpu) for r in runs), strict=True)
    )
    error = max((run.answer / exact - 1 for run in runs), key=abs)
    verdict = "right" if abs(error) < 1e-9 else f"WRONG by {error:+.2g}"
    return f"{wall:8.1f} {cpu:8.1f}  {verdict:18}"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            ["node", HERE / "clickhouse.js"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as node,
    ):
        db = make_database(Path(folder, "ticks.db"), sys.argv[1])
        files = {table: Path(folder, f"{table}.csv") for table in TABLES}
        for table, path in files.items():
            pandas.read_sql(f"SELECT * FROM {table}", db).to_csv(path, index=False)
        exact = exact_answer(db)
        peers = [*sqlite_peers(db), *column_peers(files), *clickhouse_peers(node, files)]
        turns = [{(p.name, t): p.run(t) for p in peers for t in TABLES} for _ in range(TURNS)]
    print(f"{ROWS} rows; the exact answer is {exact}. Wall and CPU time in ms, median of {TURNS}.")
    print(f"{'':40}{'data':12}{'in order':38}shuffled")
    for peer in peers:
        results = [describe([turn[peer.name, table] for turn in turns], exact) for table in TABLES]
        print(f"{peer.name:40}{peer.data:12}", *results)


if __name__ == "__main__":
    main()
