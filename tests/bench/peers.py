"""`make bench-peers`: the same rows through other tools, in turns, checked by exact arithmetic."""

import json
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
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


@dataclass(frozen=True)
class Peer:
    name: str
    data: str
    run: Callable[[str], Run]  # takes the table's name
    size: int = 0  # on disk, of the rows in order
    turns: int = TURNS


def timed(compute: Callable[[str], float]) -> Callable[[str], Run]:
    def run(table: str) -> Run:
        wall, cpu = time.perf_counter(), time.process_time()
        answer = compute(table)
        return Run(answer, time.perf_counter() - wall, time.process_time() - cpu)

    return run


def connect(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path)
    db.enable_load_extension(True)
    db.load_extension(sys.argv[1])
    return db


def make_database(path: Path) -> sqlite3.Connection:
    db = connect(path)
    db.executescript((HERE / "market.sql").read_text().replace(":rows", str(ROWS)))
    db.executescript("""
        ALTER TABLE market RENAME TO ticks; ALTER TABLE ticks RENAME COLUMN day TO time;
        CREATE TABLE shuffled AS SELECT * FROM ticks
        ORDER BY (time % 1000003 * 48271 + rowid * rowid) % 1000000007;""")
    return db


def exact_answer(db: sqlite3.Connection) -> float:
    """In whole cents."""
    cents = [round(price * 100) for (price,) in db.execute("SELECT price FROM ticks ORDER BY time")]
    return sum(max(b - a, 0) for a, b in zip(cents, cents[1:], strict=False)) / 100


def sqlite_peers(db: sqlite3.Connection, path: Path) -> list[Peer]:
    def query(sql: str) -> Callable[[str], Run]:
        return timed(lambda table: float(db.execute(sql.format(table)).fetchone()[0]))

    def through_pandas(table: str) -> float:
        frame = pandas.read_sql(f"SELECT time, price FROM {table}", db).sort_values("time")
        return float(frame.price.diff().clip(lower=0).sum())

    with_time = query("SELECT max_profit(price, time) FROM {}")
    return [
        Peer("max_profit(price, time), plain table", "file", with_time, path.stat().st_size // 2),
        Peer(f"SQLite {sqlite3.sqlite_version} lag()", "file", query(LAG), turns=1),
        Peer(f"pandas {pandas.__version__} from SQLite", "file", timed(through_pandas), turns=1),
    ]


def store_peers(source: sqlite3.Connection, folder: Path) -> list[Peer]:
    paths = {table: folder / f"{table}-store.db" for table in TABLES}
    in_memory = {table: connect(":memory:") for table in TABLES}
    for table, path in paths.items():
        with closing(connect(path)) as db:
            db.execute("CREATE VIRTUAL TABLE store USING max_profit_store")
            db.executemany(
                "INSERT INTO store VALUES ('', ?, ?)", source.execute(f"SELECT * FROM {table}")
            )
            db.commit()
            db.backup(in_memory[table])

    def peers(name: str, sql: str) -> list[Peer]:
        def from_file(table: str) -> float:
            with closing(connect(paths[table])) as db:
                return float(db.execute(sql).fetchone()[0])

        from_memory = timed(lambda table: float(in_memory[table].execute(sql).fetchone()[0]))
        size = paths["ticks"].stat().st_size
        return [Peer(name, "memory", from_memory), Peer(name, "file", timed(from_file), size)]

    blocks = "SELECT max_profit(block{}) FROM max_profit_blocks('store')"
    return [
        *peers("max_profit(block)", blocks.format("")),
        # Too small to show in the answer, but every price must be unpacked, and every swing pays.
        *peers("max_profit(block, 'fee', 1e-12)", blocks.format(", 'fee', 1e-12")),
        *peers("max_profit(price), store", "SELECT max_profit(price) FROM store"),
    ]


def duckdb_peers(files: dict[str, Path]) -> list[Peer]:
    in_memory = duckdb.connect()
    paths = {table: path.with_suffix(".duckdb") for table, path in files.items()}
    for table, path in files.items():
        with duckdb.connect(paths[table]) as on_disk:
            for db in (in_memory, on_disk):
                db.execute(f"CREATE TABLE {table} AS FROM read_csv(?)", [str(path)])

    def from_memory(table: str) -> float:
        return float(in_memory.execute(LAG.format(table)).fetchall()[0][0])

    def from_file(table: str) -> float:
        with duckdb.connect(paths[table], read_only=True) as db:
            return float(db.execute(LAG.format(table)).fetchall()[0][0])

    name, size = f"DuckDB {duckdb.__version__} lag()", paths["ticks"].stat().st_size
    return [Peer(name, "memory", timed(from_memory)), Peer(name, "file", timed(from_file), size)]


def polars_peers(files: dict[str, Path]) -> list[Peer]:
    frames = {table: polars.read_csv(path) for table, path in files.items()}
    paths = {table: path.with_suffix(".parquet") for table, path in files.items()}
    for table, frame in frames.items():
        frame.write_parquet(paths[table])

    def rises(frame: polars.DataFrame) -> float:
        return float(frame.sort("time")["price"].diff().clip(lower_bound=0).sum())

    name, size = f"Polars {polars.__version__}", paths["ticks"].stat().st_size
    return [
        Peer(name, "memory", timed(lambda table: rises(frames[table]))),
        Peer(name, "file", timed(lambda table: rises(polars.read_parquet(paths[table]))), size),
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
        ask(f"CREATE TABLE {table}_tree ENGINE = MergeTree ORDER BY time AS SELECT * FROM {table}")
        ask(f"OPTIMIZE TABLE {table}_tree FINAL")
    size = ask("SELECT sum(bytes_on_disk) FROM system.parts WHERE active AND table = 'ticks_tree'")
    name = "ClickHouse " + ask("SELECT version()")[0].rsplit(".", 2)[0]
    ordered = "SELECT deltaSum(price) FROM (SELECT price FROM {} ORDER BY time)"
    return [
        Peer(f"{name} deltaSum", "memory", query("SELECT deltaSum(price) FROM {}")),
        Peer(f"{name} deltaSum, ORDER BY", "memory", query(ordered)),
        Peer(f"{name} deltaSum, ORDER BY", "file", query(ordered.format("{}_tree")), int(size[0])),
        Peer(
            f"{name} deltaSumTimestamp",
            "memory",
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
        db = make_database(Path(folder, "ticks.db"))
        files = {table: Path(folder, f"{table}.csv") for table in TABLES}
        for table, path in files.items():
            pandas.read_sql(f"SELECT * FROM {table}", db).to_csv(path, index=False)
        exact = exact_answer(db)
        peers = [
            *store_peers(db, Path(folder)),
            *sqlite_peers(db, Path(folder, "ticks.db")),
            *duckdb_peers(files),
            *polars_peers(files),
            *clickhouse_peers(node, files),
        ]
        turns = [
            {(p, t): p.run(t) for p in peers if i < p.turns for t in TABLES} for i in range(TURNS)
        ]
    print(f"{ROWS} rows; the exact answer is {exact}. Wall and CPU time in ms, median of turns.")
    print(f"{'':40}{'data in':8}{'bytes a row':14}{'loaded in order':38}loaded shuffled")
    for peer in peers:
        results = [
            describe([turn[peer, table] for turn in turns[: peer.turns]], exact) for table in TABLES
        ]
        size = f"{peer.size / ROWS:.1f}" if peer.size else ""
        print(f"{peer.name:40}{peer.data:8}{size:8}", *results)


if __name__ == "__main__":
    main()
