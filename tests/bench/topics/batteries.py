"""Batteries, on the random walk as one-minute prices."""

from harness import Bench, Case, profit, report

ROWS = 2_000_000
MEMORY_ROWS = 1_000_000
# Imports cost less than exports get for a quarter of the time, so those rows are not convex.
NIGHTS = ", 'ask', price + CASE WHEN time % 288 < 72 THEN -8 ELSE 10 END"
# A year of five-minute rows for a home with such nights, and a battery of 8 hours.
YEAR_PLAN = """SELECT length(max_profit_plan(15, value, 'minutes', 5, 'power', 5, 'capacity', 40,
    'efficiency', 0.9, 'ask', CASE WHEN value % 288 < 72 THEN 7 ELSE 25 END,
    'load', value * 37 % 101 / 50.0 - CASE WHEN value % 288 BETWEEN 108 AND 200 THEN 3 ELSE 0 END))
    FROM generate_series(0, 366 * 288 - 1)"""


def battery(rows_to_fill: int, more: str = "") -> str:
    rules = f", 'minutes', 1, 'power', 60, 'capacity', {rows_to_fill}, 'efficiency', 0.9999"
    return rules + more


def schedule(table: str) -> str:
    plan = f"SELECT max_profit_plan(price, time{battery(8)}) FROM {table}"
    return f"SELECT sum(cash) FROM max_profit_schedule(({plan}))"


def growth(name: str, rules: str) -> Case:
    return Case(name, profit(rules), profit(rules, "tenth"), 13)


def measure(bench: Bench) -> None:
    bench.make_history(ROWS)
    total = "SELECT sum(price) FROM ticks"
    bench.compare(
        "Against sum(price) over the same 2 million rows",
        [
            Case("a battery", profit(battery(8)), total),
            Case("its plan and schedule", schedule("ticks"), total, None, profit(battery(8))),
        ],
    )
    site = battery(8, ", 'ask', price + 1, 'load', time * 37 % 200 - 120")
    dated = "SELECT max_profit(price, datetime(time * 60, 'unixepoch'), 'power', 60, 'capacity', 8"
    given = f"{dated}, 'minutes', 1) FROM tenth"
    bench.compare(
        "Against the same battery without",
        [
            Case("export_limit", profit(site + ", 'export_limit', 40"), profit(site), 1.3),
            Case("minutes from the times", f"{dated}) FROM tenth", given, None, given),
        ],
    )
    bench.compare(
        "Against a tenth of the rows, so linear is 10",
        [
            growth("8 rows fill it", battery(8)),
            growth("5,000 rows fill it", battery(5000)),
            growth("with cheap nights", battery(8, NIGHTS)),
            Case("plan and schedule", schedule("ticks"), schedule("tenth"), 13),
        ],
    )
    if bench.options.only:
        return
    print("Peak heap for each of a million rows")
    rows = f"SELECT value AS time, value * 7 % 977 AS price FROM generate_series(1, {MEMORY_ROWS})"
    for name, rules in [
        ("a battery", battery(8)),
        ("with max_cycles", battery(8, ", 'max_cycles', 100")),
        ("one that is never full", battery(MEMORY_ROWS)),
    ]:
        report(name, bench.peak_mib(profit(rules, f"({rows})")) * 2**20 / MEMORY_ROWS, "B", None)
    report("8 hours, a year of 5 minutes: plan", bench.peak_mib(YEAR_PLAN), "MiB", 100)
