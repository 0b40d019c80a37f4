"""Everyday joins and lookups on a store, against a keyed WITHOUT ROWID table with the same rows."""

import re
import statistics
import sys

from harness import Bench, Shell, report

KEYED = "CREATE TABLE {}(symbol TEXT, day, price, venue, PRIMARY KEY (symbol, day)) WITHOUT ROWID;"
STORE = "CREATE VIRTUAL TABLE {} USING max_profit_store(symbol, day, price, venue);"
# Generated: 1,000 daily bars for each of 100 symbols, and 100,000 ticks of one symbol.
ROWS = """
CREATE TABLE calendar(date TEXT PRIMARY KEY, is_month_end);
INSERT INTO calendar SELECT date(2459000.5 + value), date(2459001.5 + value) LIKE '%-01' FROM generate_series(0, 999);
CREATE TABLE sectors(name TEXT PRIMARY KEY, sector);
INSERT INTO sectors SELECT 'S' || (100 + value), value % 10 FROM generate_series(0, 99);
INSERT INTO bars SELECT name, date, 100 + (s.rowid * 31 + c.rowid * c.rowid) % 1009 / 4.0, c.rowid % 2
FROM sectors AS s CROSS JOIN calendar AS c;
INSERT INTO ticks SELECT 'ACME', datetime(2459000.5, (value * 601) || ' seconds'), 100 + value * value % 1009 / 4.0, value % 2
FROM generate_series(0, 99999);
CREATE TABLE venues(id INTEGER PRIMARY KEY, lit);
INSERT INTO venues VALUES (0, 1), (1, 1);
CREATE TABLE watched AS SELECT name FROM sectors WHERE rowid % 40 = 1;
CREATE TABLE trades AS SELECT 'ACME' AS name, datetime(2459000.5 + value * 2.3) AS t0, datetime(2459000.9 + value * 2.3) AS t1
FROM generate_series(0, 299);
CREATE TABLE orders AS SELECT 'S' || (100 + value * 7 % 100) AS name, date(2459000.5 + value * 37 % 1000) AS date
FROM generate_series(0, 299);
CREATE TABLE rates(name TEXT, month TEXT, rate, PRIMARY KEY (name, month));
INSERT INTO rates SELECT DISTINCT name, substr(date, 1, 7), 2 FROM sectors, calendar;
"""
# Generated: a year of minutes.
MINUTES = """
CREATE VIRTUAL TABLE minutes USING max_profit_store;
INSERT INTO minutes SELECT 'ACME', datetime('2023-01-01', value || ' minutes'), 100 + value * value % 1009 / 4.0
FROM generate_series(0, 525599);
CREATE TABLE dates AS SELECT date('2023-01-01', value || ' days') AS date FROM generate_series(0, 364);
"""
TOTAL = "SELECT count(*), total(price) FROM"
PAIRS = "SELECT count(*), total(a.price - b.price) FROM"
LATEST = "SELECT total((SELECT price FROM {} ORDER BY day DESC LIMIT 1)) FROM {}"
QUERIES = {
    "lookup table": f"{TOTAL} ticks JOIN venues ON id = venue WHERE lit",
    "calendar, on part of the time": f"{TOTAL} ticks JOIN calendar ON date = substr(day, 1, 10)",
    "ranges of a symbol": f"{TOTAL} trades JOIN ticks ON symbol = name AND day BETWEEN t0 AND t1",
    "ranges, LEFT JOIN": f"{TOTAL} trades LEFT JOIN ticks ON symbol = name AND day >= t0 AND day < t1",
    "ranges without a symbol": f"{TOTAL} ticks JOIN (SELECT * FROM trades LIMIT 10) ON day BETWEEN t0 AND t1",
    "list of symbols": f"{TOTAL} bars JOIN watched ON symbol = name",
    "one sector": f"{TOTAL} bars JOIN sectors ON symbol = name WHERE sector = 3",
    "by sector": f"{TOTAL} bars JOIN sectors ON symbol = name GROUP BY sector",
    "whole keys": f"{TOTAL} orders JOIN bars ON symbol = name AND day = date",
    "month ends": f"{TOTAL} bars JOIN calendar ON day = date WHERE is_month_end",
    "calendar of one symbol": f"{TOTAL} bars JOIN calendar ON day = date WHERE symbol = 'S150'",
    "calendar of all symbols": f"{TOTAL} bars JOIN calendar ON day = date",
    "  with CROSS JOIN": f"{TOTAL} bars CROSS JOIN calendar ON day = date",
    "symbol and month": f"{TOTAL} bars JOIN rates ON symbol = name AND month = substr(day, 1, 7)",
    "  the same with CROSS JOIN": f"{TOTAL} bars CROSS JOIN rates ON symbol = name AND month = substr(day, 1, 7)",
    "as of": LATEST.format("ticks WHERE symbol = name AND day <= t0", "trades"),
    "as of, many symbols": LATEST.format("bars WHERE symbol = name AND day <= date", "orders"),
    "last of each symbol": LATEST.format("bars WHERE symbol = name", "sectors"),
    "self-join, two symbols": f"{PAIRS} bars AS a JOIN bars AS b USING (day) WHERE a.symbol = 'S100' AND b.symbol = 'S150'",
    "self-join, next day": f"{PAIRS} bars AS a JOIN bars AS b ON b.symbol = a.symbol AND b.day = date(a.day, '+1 day') WHERE a.symbol < 'S120'",
    "self-join, a week back": f"{PAIRS} bars AS b JOIN bars AS a ON b.symbol = a.symbol AND b.day BETWEEN date(a.day, '-6 days') AND a.day WHERE a.symbol = 'S150'",
    "self-join, two days": f"{PAIRS} bars AS a JOIN bars AS b USING (symbol) WHERE a.day = '2021-01-04' AND b.day = '2022-01-04'",
    "IN a subquery": f"{TOTAL} bars WHERE symbol IN (SELECT name FROM watched) AND day >= '2022'",
    "NOT EXISTS": "SELECT count(*) FROM orders WHERE NOT EXISTS (SELECT 1 FROM bars WHERE symbol = name AND day = date)",
    "last symbol": "SELECT max(symbol) FROM bars",
    "last rows": "SELECT * FROM bars ORDER BY symbol DESC, day DESC LIMIT 10",
    "range of symbols": f"{TOTAL} bars WHERE symbol BETWEEN 'S150' AND 'S152'",
    "next page": "SELECT * FROM bars WHERE (symbol, day) > ('S190', '2022') ORDER BY symbol, day LIMIT 10",
    "next page of a long history": "SELECT * FROM ticks WHERE (symbol, day) > ('ACME', '2022') ORDER BY symbol, day LIMIT 10",
    "  with = and >": "SELECT * FROM ticks WHERE symbol = 'ACME' AND day > '2022' ORDER BY day LIMIT 10",
    "OR of keys": f"{TOTAL} bars WHERE (symbol = 'S110' AND day = '2021-01-04') OR (symbol = 'S120' AND day = '2022-01-04')",
    "  as a join": f"{TOTAL} (VALUES ('S110', '2021-01-04'), ('S120', '2022-01-04')) JOIN bars ON symbol = column1 AND day = column2",
}
# docs/store.md gives the reason for each, and the form that follows it here.
OUT_OF_REACH = {
    "calendar of all symbols": ("before", "after"),
    "symbol and month": ("before",),
    "next page of a long history": ("before", "after"),
    "OR of keys": ("before", "after"),
}


def measure_query(name: str, when: str, store: Shell, keyed: Shell, turns: int) -> None:
    query = QUERIES[name]
    pairs = [(store.time(query), keyed.time(query)) for _ in range(turns)]
    (_, answer), (_, expected) = pairs[0]
    if answer != expected:
        sys.exit(f"{name} gave {answer}, not {expected}")
    ours, base = (1000 * statistics.median(pair[i][0] for pair in pairs) for i in (0, 1))
    note = ", out of reach" if when in OUT_OF_REACH.get(name, ()) else ""
    report(name, ours, "ms", round(5 * base + 5, 1), f"keyed {base:.1f} ms{note}")


def measure_periods(shell: Shell, turns: int) -> None:
    """A LEFT JOIN calls max_profit_blocks for each date, and a JOIN calls it once."""
    shell.run(MINUTES)
    query = "SELECT count(block) FROM dates {} max_profit_blocks('minutes', NULL, NULL, 'day') ON period = date"
    pairs = [
        [shell.time(query.format(join)) for join in ("LEFT JOIN", "JOIN")] for _ in range(turns)
    ]
    if pairs[0][0][1] != pairs[0][1][1]:
        sys.exit(f"the joins to periods disagree: {pairs[0]}")
    ratio = statistics.median(left[0] / inner[0] for left, inner in pairs)
    report("LEFT JOIN to periods, against JOIN", ratio, "x", 5)


def measure(bench: Bench) -> None:
    store, keyed = bench.shell, Shell(bench.options)
    for shell, create in ((store, STORE), (keyed, KEYED)):
        shell.run(create.format("bars") + create.format("ticks") + ROWS)
    for when in ("before", "after"):
        print(f"At most 5 times a keyed WITHOUT ROWID table, plus 5 ms: {when} ANALYZE")
        for name in QUERIES:
            if re.search(bench.options.only, name):
                measure_query(name, when, store, keyed, min(bench.options.turns, 3))
        for shell in (store, keyed):
            shell.run("ANALYZE;")
    keyed.close()
    if re.search(bench.options.only, "LEFT JOIN to periods"):
        measure_periods(store, bench.options.turns)
