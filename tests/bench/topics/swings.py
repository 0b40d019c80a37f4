"""Fees and limits on trades in one pass, from blocks and from rows."""

from harness import Bench, Case, report

ROWS = 1_000_000
TARGETS = {
    "'fee', 0.05": 0.08,
    "'fee_rate', 0.00001, 'capital', 1": 0.3,
    "'fee', 0.05, 'side', 'both'": 0.3,
    "'max_trades', 10": 0.3,
    "'max_trades', 1000": 0.3,
    "'max_trades', 100000": 0.6,
}
# Row n of `rows`. The first keeps replacing the best swings, and the second keeps them all open.
SHAPES = {
    "wider": "n % 2 * 2 * n - n + 0.5",
    "narrower": "(n % 2 * 2 - 1) * ({rows} - n) + 0.5",
}


def make_store(bench: Bench, name: str, rows: str) -> None:
    bench.shell.run(f"CREATE VIRTUAL TABLE {name} USING max_profit_store;")
    bench.shell.run(f"INSERT INTO {name}(day, price) {rows};")


def from_blocks(store: str, rules: str) -> str:
    return f"SELECT max_profit(block, {rules}) FROM max_profit_blocks('{store}')"


def shaped(shape: str, rows: int) -> str:
    price = SHAPES[shape].format(rows=rows)
    return f"SELECT n, {price} AS price FROM (SELECT value AS n FROM generate_series(1, {rows}))"


def measure_growth(bench: Bench) -> None:
    cases = []
    make_store(bench, "walk_tenfold", "SELECT * FROM long_walk")
    for shape in SHAPES:
        make_store(bench, shape, shaped(shape, ROWS))
        make_store(bench, f"{shape}_tenfold", shaped(shape, 10 * ROWS))
    for store in ("walk", *SHAPES):
        for rules in ("'fee', 0.05", "'max_trades', 1000"):
            large, small = from_blocks(f"{store}_tenfold", rules), from_blocks(store, rules)
            cases.append(Case(f"{store}, {rules}", large, small, 12))
    bench.compare("Against a tenth of the rows, so linear is 10", cases)


def measure_memory(bench: Bench) -> None:
    print("Peak heap with 'sorted' and 'max_trades' 1000")
    for shape in SHAPES:
        for rows in (ROWS, 10 * ROWS):
            call = "max_profit(price, n, 'sorted', 1, 'max_trades', 1000)"
            peak = bench.peak_mib(f"SELECT {call} FROM ({shaped(shape, rows)})")
            report(f"{shape}, {rows:,} rows", peak, "MiB", 2)


def measure(bench: Bench) -> None:
    """The ticks are a walk in cents, with steps from -19 to 19."""
    bench.shell.run(f"""CREATE TABLE long_walk AS WITH RECURSIVE walk(n, seed, cents) AS (
        VALUES (1, 1, 1000000) UNION ALL
        SELECT n + 1, seed * 48271 % 2147483647, cents + seed % 39 - 19 FROM walk LIMIT {10 * ROWS})
        SELECT n AS day, cents / 100.0 AS price FROM walk;
        CREATE TABLE plain AS SELECT * FROM long_walk LIMIT {ROWS};""")
    make_store(bench, "walk", "SELECT * FROM plain")
    total = "SELECT sum(price) FROM plain"
    from_rows = "SELECT max_profit(price, day, {}) FROM plain"
    cases = [
        Case(rules, from_blocks("walk", rules), total, target, from_rows.format(rules))
        for rules, target in TARGETS.items()
    ]
    bench.shell.run("""CREATE VIRTUAL TABLE quotes USING max_profit_store(symbol, day, price, ask);
        INSERT INTO quotes SELECT '', day, price, round(price + (1 + day * day % 7 % 5) / 100.0, 2) FROM plain;""")
    make_store(bench, "sevenths", "SELECT day, price / 7 FROM plain")
    asks = "SELECT max_profit(block) FROM max_profit_blocks('quotes') WHERE ask_column = 'ask'"
    fee = "'fee', 0.05"
    sevenths = f"SELECT max_profit(price, day, {fee}, 'ask', price) FROM sevenths"
    cases += [
        Case(f"{fee} on sevenths", from_blocks("sevenths", fee), total, 0.3, sevenths),
        Case(
            "ask_column", asks, total, 0.3, "SELECT max_profit(price, day, 'ask', ask) FROM quotes"
        ),
        Case("from rows, 'max_trades', 1000", from_rows.format("'max_trades', 1000"), total, 3),
    ]
    bench.compare("Blocks of a million ticks, against sum(price) on a plain table", cases)
    if not bench.options.only:
        measure_growth(bench)
        measure_memory(bench)
