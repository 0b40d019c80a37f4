"""Queries on a store of ISO times: against a keyed table, and with a time zone."""

from harness import Bench, Case

# Generated: a price each minute for nearly four years, and 20,000 times at which to look one up.
ROWS = """CREATE TABLE keyed(symbol TEXT, day TEXT, price, PRIMARY KEY (symbol, day)) WITHOUT ROWID;
INSERT INTO keyed SELECT 'ACME', datetime(1600000000 + value * 60, 'unixepoch'), 100 + value * value % 1009 / 100.0
FROM generate_series(1, 2000000);
CREATE VIRTUAL TABLE ticks USING max_profit_store;
INSERT INTO ticks SELECT * FROM keyed;
CREATE TABLE asked AS SELECT datetime(1600000000 + value * 6000, 'unixepoch') AS at FROM generate_series(1, 20000);"""
MONTHS = "SELECT total(best) FROM (SELECT max_profit(block) AS best FROM max_profit_blocks('ticks') WHERE per = 'month' {} GROUP BY period);"
ACME = "FROM {table} WHERE symbol = 'ACME'"
# Each with its target.
QUERIES = {
    "a range of rows": (f"SELECT total(price) {ACME} AND day >= '2021' AND day < '2023-06-01'", 1),
    "rows with their times": (f"SELECT total(price * length(day)) {ACME} AND day < '2021-09'", 3),
    "newest first": (
        f"SELECT total(price) FROM (SELECT price {ACME} ORDER BY day DESC LIMIT 200000)",
        7,
    ),
    "one time": (f"SELECT total((SELECT price {ACME} AND day = at)) FROM asked", 7),
    "as of": (f"SELECT total((SELECT price {ACME} AND day <= at ORDER BY day DESC)) FROM asked", 7),
}


def measure(bench: Bench) -> None:
    bench.shell.run(ROWS)
    cases = []
    for name, (query, target) in QUERIES.items():
        keyed = query.format(table="keyed")
        cases.append(Case(name, query.format(table="ticks"), keyed, target, agrees_with=keyed))
    bench.compare("Against a keyed table", cases)
    utc, zoned = (MONTHS.format(zone) * 10 for zone in ("", "AND time_zone = 'Europe/Berlin'"))
    bench.compare("Against UTC", [Case("blocks by month in a zone", zoned, utc, 1.5)])
