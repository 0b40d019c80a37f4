"""The aggregate, plans and summaries, on plain tables."""

from harness import ROWS, Bench, Case, profit, report


def lag(table: str) -> str:
    return f"""SELECT sum(max(rise, 0)) FROM (
        SELECT price - lag(price) OVER (ORDER BY time) AS rise FROM {table})"""


def trades(table: str) -> str:
    plan = f"SELECT max_profit_plan(price, time) FROM {table}"
    return f"SELECT sum(profit) FROM max_profit_trades(({plan}))"


RECURSIVE = """WITH RECURSIVE best(n, idle, held) AS (
    VALUES (0, 0, -9e999) UNION ALL
    SELECT n + 1, max(idle, held + price * 0.99999), max(held, idle - price * 1.00001 - 0.5)
    FROM best JOIN ticks ON ticks.rowid = n + 1)
    SELECT max(idle) FROM best"""


def speed_cases() -> list[Case]:
    total, total_shuffled = "SELECT sum(price) FROM ticks", "SELECT sum(price) FROM shuffled"
    bare, costs = "SELECT max_profit(price) FROM ticks", profit(", 'fee', 0.5, 'fee_rate', 1e-5")
    merged = "SELECT max_profit_value(max_profit_merge(summary)) FROM summaries"
    summary = "SELECT max_profit_value(max_profit_summary(price, time)) FROM ticks"
    return [
        Case("max_profit(price)", bare, total, 1.25),
        Case("integer time", profit(""), total, 2, bare),
        Case("integer time, shuffled", profit("", "shuffled"), total_shuffled, 3, bare),
        Case("ISO text time", profit("", "texts"), "SELECT sum(price) FROM texts", 3, bare),
        Case("lag()", lag("ticks"), total, None, bare, slow=True),
        Case("lag(), shuffled", lag("shuffled"), total_shuffled, None, bare, slow=True),
        Case("fee and fee_rate", costs, total, 3),
        Case("the same by a recursive query", RECURSIVE, total, None, costs, slow=True),
        Case("plan and trades", trades("ticks"), total, 10, bare),
        Case("making a summary", summary, total, None, bare),
        Case("merging 500 summaries", merged, total, 0.01, bare),
    ]


def order_cases() -> list[Case]:
    def case(name: str, rest: str, target: float | None) -> Case:
        ours, total = (f"SELECT {call}(price) AS p FROM {rest}" for call in ("max_profit", "sum"))
        return Case(name, f"SELECT sum(p) FROM ({ours})", f"SELECT sum(p) FROM ({total})", target)

    return [
        case("ORDER BY, on a store", "store ORDER BY time", 1.25),
        case("ORDER BY, on a table in order", "ticks ORDER BY time", 3.5),
        case("ORDER BY, on a shuffled table", "shuffled ORDER BY time", None),
        case("100,000 groups of 10 rows", "grouped GROUP BY symbol", 1.25),
    ]


def growth_cases() -> list[Case]:
    return [
        *(
            Case(
                f"{rule} 100 against 10",
                profit(f", '{rule}', 100", "tenth"),
                profit(f", '{rule}', 10", "tenth"),
                12,
            )
            for rule in ("cooldown", "capacity")
        ),
        Case("plan and trades, 5 million rows", trades("ticks"), trades("tenth"), 12),
    ]


def measure_memory(bench: Bench) -> None:
    print("Peak heap; ten million rows run under their target as a hard_heap_limit")
    rising = "SELECT max_profit(value % 977) FROM generate_series(1, 1e7) ORDER BY value"
    report("with ORDER BY, in order", bench.peak_mib(rising, 4), "MiB", 4)
    for name, arguments, time, limit in [
        ("max_profit(price)", "price", "value", 4),
        ("sorted, with a fee", "price, time, 'sorted', 1, 'fee', 0.5", "value", 4),
        ("integer time", "price, time", "value", 180),
        ("integer time, shuffled", "price, time", "value * 7654321 % 10000019", 360),
    ]:
        rows = f"SELECT {time} AS time, value % 977 / 8.0 AS price FROM generate_series(1, 1e7)"
        peak = bench.peak_mib(f"SELECT max_profit({arguments}) FROM ({rows})", limit)
        report(name, peak, "MiB", limit)


def measure(bench: Bench) -> None:
    bench.make_history()
    bench.shell.run(f"""
CREATE TABLE texts AS SELECT datetime(time, 'unixepoch') AS time, price FROM ticks;
CREATE TABLE summaries AS
SELECT max_profit_summary(price, time) AS summary FROM ticks GROUP BY (rowid - 1) / {ROWS // 500};""")
    bench.compare("Against sum(price) over the same 5 million rows", speed_cases())
    bench.shell.run("""
CREATE VIRTUAL TABLE store USING max_profit_store(symbol, time, price);
INSERT INTO store(time, price) SELECT * FROM ticks;
CREATE TABLE grouped(symbol, time, price, PRIMARY KEY (symbol, time)) WITHOUT ROWID;
INSERT INTO grouped SELECT time / 10, * FROM ticks LIMIT 1e6;""")
    bench.compare("The bare call and its guard, against sum(price)", order_cases())
    bench.compare("Against a tenth of the work, so linear is 10", growth_cases())
    if bench.options.only:
        return
    measure_memory(bench)
    chart = bench.shell.run(
        "SELECT length(max_profit_svg(max_profit_plan(price, time))) FROM ticks;"
    )
    report("chart of 5 million rows", int(chart) / 1000, "KB", 500)
