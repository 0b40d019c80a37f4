"""Limits on memory and size, from both sides. The SQL cases have those on states and frames."""

import pytest

MIB = 1 << 20


def rows(count, time="i"):
    """Prices that rise by 1 at every other row. Nothing is stored."""
    return f"""(WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {count})
                SELECT {time} AS time, i % 2 AS price FROM n)"""


@pytest.mark.parametrize(
    ("call", "limit", "answer"),
    [
        ("max_profit(price)", 4, "250000"),
        ("max_profit(price, time, 'sorted', 1, 'fee', 0.5)", 4, "125000.0"),
        ("max_profit_value(max_profit_summary(price, time, 'sorted', 1))", 4, "250000"),
        ("max_profit(price, time)", 9, "250000"),
        ("max_profit(price, time)", 7, "! out of memory"),
    ],
)
def test_heap_limit(expect, call, limit, answer):
    script = (
        f"PRAGMA hard_heap_limit = {limit * MIB};\nSELECT {call} FROM {rows(500_000)};\nSELECT 1;"
    )
    expect(script, str(limit * MIB), answer, "1")


def test_a_window_holds_only_its_frame(expect):
    values = f"SELECT max_profit(price, time) OVER (ROWS 9 PRECEDING) AS p FROM {rows(300_000)}"
    expect(f"PRAGMA hard_heap_limit = {MIB};\nSELECT max(p) FROM ({values});", str(MIB), "5")


@pytest.mark.parametrize(
    ("count", "time", "answer"),
    [
        (100, "i", "1715"),
        (
            101,
            "i",
            "! the plan would pass SQLite's BLOB limit of 1720 bytes; make plans for shorter",
        ),
        (102, "i", "! BLOB limit"),
        (99, "i || ''", "! BLOB limit"),
        (99, "printf('%50d', i)", "! BLOB limit"),
    ],
)
def test_plan_size(sql, count, time, answer):
    """A plan takes 15 bytes, and 17 for each row, besides times that are text."""
    got = sql(
        f".limit length 1720\nSELECT length(max_profit_plan(price, time)) FROM {rows(count, time)};"
    )
    assert answer.removeprefix("! ") in got[-1] and got[-1].startswith("!") == answer.startswith(
        "!"
    )
