"""The store and its blocks."""

from pathlib import Path

from harness import ROWS, Bench, Case, report

MARKET = Path(__file__).parent.with_name("market.sql")
KEYED = "(symbol TEXT, day, price, PRIMARY KEY (symbol, day)) WITHOUT ROWID"
COMMITS = 20_000
IN_ORDER = "SELECT 'ACME', day, price FROM market"
SOURCES = {
    "in order": (IN_ORDER, 0.75),
    "500 symbols in turn": ("SELECT 'S' || (rowid % 500), day, price FROM market", 1),
    "shuffled": ("SELECT 'ACME', day, price FROM mixed", 3),
    "newest first": (f"{IN_ORDER} ORDER BY rowid DESC", None),
    "ISO times": ("SELECT 'ACME', day, price FROM dated", None),
    "prices that do not scale": ("SELECT 'ACME', day, price / 7 FROM market", None),
}


CENTS = "abs(random() % 100000) / 100.0"
PRICE = f"100 + {CENTS}"  # the sum rounds, so these do not scale to integers


def renew(schema: str = "main") -> str:
    return f"""DROP TABLE IF EXISTS {schema}.keyed; CREATE TABLE {schema}.keyed{KEYED};
        DROP TABLE IF EXISTS {schema}.store; CREATE VIRTUAL TABLE {schema}.store USING max_profit_store;"""


def load(name: str, source: str, target: float | None) -> Case:
    """A load without a ceiling takes only a fifth of the rows."""
    source += "" if target else f" LIMIT {ROWS // 5}"
    store, keyed = (f"INSERT INTO {table} {source}" for table in ("store", "keyed"))
    return Case(f"load {name}", store, keyed, target, slow=True, reset=renew())


def crowded_loads(bench: Bench) -> list[Case]:
    """Loads that touch more blocks than memory can hold, with prices that pack badly."""
    bench.shell.run(f"""CREATE TABLE noise AS SELECT value AS n, {PRICE} AS price FROM generate_series(0, 3999999);
        CREATE TABLE scattered AS SELECT * FROM noise ORDER BY random();""")
    history = (
        f"SELECT 'S' || (value / 1500), value % 1500, {PRICE} FROM generate_series(0, 8999999)"
    )
    cases = [
        load(name, source, target)
        for name, source, target in [
            ("onto 6,000 symbols", "SELECT 'S' || (n % 6000), 1500 + n / 6000, price FROM noise LIMIT 400000", 2),
            ("100,000 symbols in turn", "SELECT 'S' || (n % 100000), n / 100000, price FROM noise LIMIT 500000", 2),
            ("4 million in no order", "SELECT 'ACME', n, price FROM scattered", 3),
        ]
    ]  # fmt: skip
    cases[0].reset += f"INSERT INTO store {history}; INSERT INTO keyed {history};"
    return cases


def commits(bench: Bench) -> Case:
    """On a file, with a write-ahead log and no syncs, where a commit is cheapest."""
    bench.shell.run(f"""ATTACH '{bench.folder / "commits.db"}' AS file;
        PRAGMA file.journal_mode = WAL; PRAGMA file.synchronous = OFF;""")
    rows = bench.shell.run(f"SELECT day || ', ' || price FROM market LIMIT {COMMITS};").split("\n")
    for table in ("store", "keyed"):
        inserts = (f"INSERT INTO file.{table} VALUES ('ACME', {row});\n" for row in rows)
        (bench.folder / f"{table}.sql").write_text("".join(inserts))
    store, keyed = (f".read '{bench.folder / table}.sql'" for table in ("store", "keyed"))
    return Case("one row for each commit", store, keyed, 3, reset=renew("file"))


def queries(store: str) -> dict[str, tuple[str, float | None]]:
    blocks = f"max_profit_blocks('{store}')"
    return {
        "max_profit(price)": (f"SELECT max_profit(price) FROM {store}", 1.25),
        "max_profit(block)": (f"SELECT max_profit(block) FROM {blocks}", 0.05),
        "block with a fee": (f"SELECT max_profit(block, 'fee', 0.1) FROM {blocks}", 0.08),
        "last row": (
            f"SELECT price FROM {store} WHERE symbol = 'ACME' ORDER BY day DESC LIMIT 1",
            0.005,
        ),
    }


def repeated(query: str) -> str:
    """One short query is below what the timer can tell."""
    return ";\n".join([query] * 1000) if "LIMIT 1" in query else query


def measure_queries(bench: Bench, store: str, table: str, heading: str) -> None:
    plain = f"SELECT max_profit(price, day{{}}) FROM {table}"
    answers = [plain.format(""), plain.format(""), plain.format(", 'fee', 0.1"), None]
    total = f"SELECT sum(price) FROM {table}"
    cases = [
        Case(name, query, total, target if store == "large" else None, answer)
        for (name, (query, target)), answer in zip(queries(store).items(), answers, strict=True)
    ]
    if store == "unscaled":
        cases[2].target = 0.3
    bench.compare(f"Against sum(price) on a plain table: {heading}", cases)


def measure_sizes(bench: Bench) -> None:
    print("Bytes a row, as the size of the file")
    for name, (source, _) in SOURCES.items():
        path = bench.folder / "size.db"
        bench.shell.run(f"""ATTACH '{path}' AS size; CREATE VIRTUAL TABLE size.sized USING max_profit_store;
            INSERT INTO sized {source}; DETACH size;""")
        report(name, path.stat().st_size / ROWS, "B", 4 if name == "in order" else None)
        path.unlink()


def measure_backfill(bench: Bench) -> None:
    """Days 0 to 999, and then 21000 down to 1001, a statement each."""
    path, script = bench.folder / "backfill.db", bench.folder / "backfill.sql"
    days = [*range(1000), *range(21000, 1000, -1)]
    script.write_text("".join(f"INSERT INTO filled VALUES ('', {day}, {CENTS});\n" for day in days))
    bench.shell.run(f"""ATTACH '{path}' AS size; PRAGMA size.synchronous = OFF;
        CREATE VIRTUAL TABLE size.filled USING max_profit_store;
.read '{script}'
        DETACH size;""")
    report("a backfill, row by row", path.stat().st_size / len(days), "B", 6)


def measure_memory(bench: Bench) -> None:
    print("Peak heap of a load into a file")
    for name, symbol, day in [
        ("one symbol in order", "''", "value"),
        ("100,000 symbols in turn", "value % 100000", "value"),
        ("shuffled", "''", "value * 7654321 % 10000019"),
    ]:
        path = bench.folder / "heap.db"
        script = f"""ATTACH '{path}' AS heap; CREATE VIRTUAL TABLE heap.ticks USING max_profit_store;
            INSERT INTO ticks SELECT {symbol}, {day}, value % 977 / 8.0 FROM generate_series(1, 2e6)"""
        report(name, bench.peak_mib(script), "MiB", 40)
        path.unlink()


def measure(bench: Bench) -> None:
    stores = {
        "large": IN_ORDER,
        "small": f"{IN_ORDER} LIMIT {ROWS // 10}",
        "iso": SOURCES["ISO times"][0],
        "unscaled": "SELECT 'ACME', day, price FROM sevenths",
    }
    bench.shell.run(f""".parameter set :rows {ROWS}
.read '{MARKET}'
CREATE TABLE mixed AS SELECT * FROM market ORDER BY (day % 1000003 * 48271 + rowid * rowid) % 1000000007;
CREATE TABLE dated AS SELECT datetime(day / 1000, 'unixepoch') || printf('.%03d', day % 1000) AS day, price FROM market;
CREATE TABLE sevenths AS SELECT day, price / 7 AS price FROM market;""")
    for store, source in stores.items():
        bench.shell.run(
            f"CREATE VIRTUAL TABLE {store} USING max_profit_store; INSERT INTO {store} {source};"
        )
    loads = [load(name, source, target) for name, (source, target) in SOURCES.items()]
    bench.compare(
        "Against a keyed WITHOUT ROWID table", [*loads, *crowded_loads(bench), commits(bench)]
    )
    measure_queries(bench, "large", "market", "cents")
    measure_queries(bench, "iso", "dated", "ISO times")
    measure_queries(bench, "unscaled", "sevenths", "prices that do not scale")
    tenfold = [
        Case(name, repeated(query), repeated(queries("small")[name][0]), 12)
        for name, (query, _) in queries("large").items()
    ]
    other = "DROP TABLE IF EXISTS other; CREATE VIRTUAL TABLE other USING max_profit_store;"
    large, small = f"INSERT INTO store {stores['large']}", f"INSERT INTO other {stores['small']}"
    tenfold.append(Case("load in order", large, small, 12, slow=True, reset=renew() + other))
    bench.compare("Against a tenth of the rows, so linear is 10", tenfold)
    if not bench.options.only:
        measure_sizes(bench)
        measure_backfill(bench)
        measure_memory(bench)
