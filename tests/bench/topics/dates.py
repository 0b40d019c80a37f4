"""Queries on a store of ISO times: against an earlier release, and with a time zone."""

from harness import Bench, Case

RELEASE = "334f40b"
# Generated: a price each minute for nearly four years, and 20,000 times at which to look one up.
ROWS = """CREATE VIRTUAL TABLE ticks USING max_profit_store;
INSERT INTO ticks SELECT 'ACME', datetime(1600000000 + value * 60, 'unixepoch'), 100 + value * value % 1009 / 100.0
FROM generate_series(1, 2000000);
CREATE TABLE asked AS SELECT datetime(1600000000 + value * 6000, 'unixepoch') AS at FROM generate_series(1, 20000);"""
MONTHS = "SELECT total(best) FROM (SELECT max_profit(block) AS best FROM max_profit_blocks('ticks') WHERE per = 'month' {} GROUP BY period)"
LOOKUP = "SELECT total((SELECT price FROM ticks WHERE symbol = 'ACME' AND {} LIMIT 1)) FROM asked"
QUERIES = {
    "a range of rows": "SELECT max_profit(price) FROM ticks WHERE day >= '2021' AND day < '2023-06-01'",
    "rows with their times": "SELECT max_profit(price, day) FROM ticks WHERE day < '2021-09'",
    "newest first": "SELECT total(price) FROM (SELECT price FROM ticks WHERE symbol = 'ACME' ORDER BY day DESC LIMIT 200000)",
    "one time": LOOKUP.format("day = at"),
    "as of": LOOKUP.format("day <= at ORDER BY day DESC"),
    "blocks by month": ";".join([MONTHS.format("")] * 10),
}


def measure(bench: Bench) -> None:
    release = bench.release(RELEASE)
    for shell in (bench.shell, release):
        shell.run(ROWS)
    cases = [
        Case(name, query, query, 1.1, baseline_shell=release) for name, query in QUERIES.items()
    ]
    bench.compare(f"Against the release {RELEASE}", cases)
    release.close()
    zoned = ";".join([MONTHS.format("AND time_zone = 'Europe/Berlin'")] * 10)
    bench.compare(
        "Against UTC", [Case("blocks by month in a zone", zoned, QUERIES["blocks by month"], 1.5)]
    )
