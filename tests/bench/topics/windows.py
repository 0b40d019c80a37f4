"""Windows."""

from harness import Bench, Case


def window(call: str, rows: int) -> str:
    return f"""SELECT max(value) FROM (
        SELECT {call} OVER (ORDER BY rowid ROWS {rows - 1} PRECEDING) AS value FROM ticks)"""


def measure(bench: Bench) -> None:
    bench.make_history()
    bench.compare(
        "Against the same window with sum(price)",
        [
            Case(f"frame of {n:,}", window("max_profit(price)", n), window("sum(price)", n), 1.25)
            for n in (10, 100_000)
        ],
    )
