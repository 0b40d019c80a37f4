"""Windows: against sum(), and with rows out of order against the same rows in order."""

from harness import Bench, Case

ROWS = 200_000
FRAMES = {"10": "9", "1,000": "999", "50,000": "49999", "growing": "UNBOUNDED"}
CALLS = {
    "": "max_profit(price, {time})",
    ", fee": "max_profit(price, {time}, 'fee', 0.5)",
    ", 21 states": "max_profit(price, {time}, 'max_trades', 10)",
    ", merge": "max_profit_value(max_profit_merge({time}_summary) OVER w)",
}
# Each gives row n another time. No two rows get the same.
DISORDERS = {
    "pair": f"n + (n = {ROWS // 2}) - (n = {ROWS // 2 + 1})",
    "pairs": "n + (n % 100 = 50) - (n % 100 = 51)",
    "late": "n - (n % 20000 = 10000) * 5000.5",
}


def window(call: str, rows: int) -> str:
    return f"""SELECT max(value) FROM (
        SELECT {call} OVER (ORDER BY rowid ROWS {rows - 1} PRECEDING) AS value FROM ticks)"""


def make_arrivals(bench: Bench) -> None:
    times = {"steady": "n", **DISORDERS}
    columns = ", ".join(
        f"{time} AS {name}, max_profit_summary(price, {time}) AS {name}_summary"
        for name, time in times.items()
    )
    bench.shell.run(f"""CREATE TABLE arrivals AS SELECT price, {columns}
        FROM (SELECT rowid AS n, price FROM ticks LIMIT {ROWS}) GROUP BY n;""")


def disorder_case(disorder: str, call: str, frame: str, order: str = "") -> Case:
    def query(time: str) -> str:
        value = CALLS[call].format(time=time)
        return f"""SELECT max(value) FROM (
            SELECT {value if "OVER" in value else value + " OVER w"} AS value FROM arrivals
            WINDOW w AS (ORDER BY rowid {order} ROWS {FRAMES[frame]} PRECEDING))"""

    name = f"{disorder}, {frame}{call} {order}"
    return Case(name, query(disorder), query("steady"), 2, slow=True)


def measure_unrelated_order(bench: Bench) -> None:
    """With EXCLUDE, SQLite reads every frame afresh, which is the work that such an order needs."""
    bench.shell.run("""CREATE TABLE jumbled AS
        SELECT value * value * 48271 % 2147483647 + value / 1e6 AS time,
               value * 7919 % 1009 / 100.0 AS price FROM generate_series(1, 40000);""")

    def query(call: str, frame: str, rows: int, exclude: str = "") -> str:
        return f"""SELECT sum(value) FROM (
            SELECT {call} OVER (ORDER BY rowid ROWS {FRAMES[frame]} PRECEDING {exclude}) AS value
            FROM jumbled WHERE rowid <= {rows})"""

    bench.compare(
        "An order unrelated to time, against sum(price) with EXCLUDE",
        [
            Case(
                f"unrelated, {frame}{call}",
                query(CALLS[call].format(time="time"), frame, rows),
                query("sum(price)", frame, rows, "EXCLUDE CURRENT ROW"),
                target,
            )
            for call, target in [("", 1.5), (", fee", 1.5), (", 21 states", 3)]
            for frame, rows in [("10", 40_000), ("1,000", 3000), ("growing", 2000)]
        ],
    )


def measure(bench: Bench) -> None:
    bench.make_history()
    bench.compare(
        "Against the same window with sum(price)",
        [
            Case(f"frame of {n:,}", window("max_profit(price)", n), window("sum(price)", n), 1.25)
            for n in (10, 100_000)
        ],
    )
    measure_unrelated_order(bench)
    make_arrivals(bench)
    bench.compare(
        f"One swapped pair in {ROWS:,} rows, by frame, against the rows in order",
        [disorder_case("pair", call, frame) for call in ("", ", fee") for frame in FRAMES]
        + [
            disorder_case("pair", call, frame, order)
            for call, order in [(", fee", "DESC"), (", 21 states", ""), (", merge", "")]
            for frame in ("1,000", "growing")
        ],
    )
    bench.compare(
        "A pair in every 100 rows, and ten rows that are 5,000 late",
        [
            disorder_case(disorder, call, frame)
            for disorder in ("pairs", "late")
            for call in (", fee", ", merge")
            for frame in ("50,000", "growing")
        ],
    )
