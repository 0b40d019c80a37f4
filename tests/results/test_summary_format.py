"""The bytes of a summary, as docs/formats.md defines them. Fixtures are never regenerated."""

import math
import struct

import pytest
from shell import ROOT

FIXTURES = ROOT / "tests/fixtures"


def checksum(data):
    total = len(data)
    for at in range(0, len(data), 8):
        total = (total ^ int.from_bytes(data[at : at + 8], "little")) * 0x9E3779B97F4A7C15 % 2**64
        total ^= total >> 32
    return total


def seal(data):
    return f"x'{(data + struct.pack('<Q', checksum(data))).hex()}'"


def rule(number, value):
    return struct.pack(
        "<BBd" if isinstance(value, float) else "<BBq", number, isinstance(value, float), value
    )


def stamp(kind, value, nanos=0, tiebreak=0):
    return struct.pack("<BdIq" if kind == 3 else "<BqIq", kind, value, nanos, tiebreak)


def summary(rules=(), content=1, first=None, last=None, cells=(4, -1, 5, 0), low=0, version=2):
    """By default, that of the prices 1 and 5 at the times 1 and 2."""
    ends = (first or stamp(0, 1, 0, -(2**63))) + (last or stamp(0, 2, 0, 2**63 - 1))
    matrix = b"".join(struct.pack("<dd", cell, low) for cell in cells)
    return seal(
        b"MXPS" + bytes([version, len(rules)]) + b"".join(rules) + bytes([content]) + ends + matrix
    )


def test_summaries_are_written_as_documented(expect):
    no = -math.inf
    # One row at 5. The states: idle, long, short, resting.
    resting = (0, -7, 3, no, no, 0, no, 5, no, no, 0, -5, 0, no, no, no)
    day = stamp(1, 86400, 500_000_000, 9)
    # The states: no trade yet, then idle and long in the first trade's layer.
    layered = (1, no, 0.25, no, 1, no, no, 4, 1)
    real = stamp(3, 0.5, 0, 9)
    expect(
        f"""SELECT max_profit_summary(column1, column2) = {summary()} FROM (VALUES (1, 1), (5, 2));
        SELECT max_profit_summary(5, '1970-01-02 00:00:00.5', 'tiebreak', 9, 'side', 'both', 'cooldown', 1, 'fee', 2)
          = {summary([rule(0, 2), rule(2, 1), rule(4, 2)], 1, day, day, resting)};
        SELECT max_profit_summary(4.0, 0.5, 'tiebreak', 9, 'capital', 2.5, 'max_trades', 1)
          = {summary([rule(3, 1), rule(7, 2.5)], 2, real, real, layered)};
        SELECT max_profit_summary(NULL, 1) = {seal(b"MXPS" + bytes([2, 0, 0]))};""",
        *"1111",
    )


def test_holding_limits_are_written_as_documented(expect):
    no = -math.inf
    # One row at 5. The states: idle, long for 1 and 2 rows, short for 1 and 2 rows.
    aged = [
        *(0, -5, no, 5, no),
        *(no, no, 0, no, no),
        *(5, no, no, 10, no),
        *(no, no, no, no, 0),
        *(-5, -10, no, no, no),
    ]
    # With min_hold alone, the last state may wait. The states: idle, long for 1 row, and for more.
    patient = (0, -5, no, no, no, 0, 5, no, 0)
    at = stamp(0, 1, 0, 9)
    expect(
        f"""SELECT max_profit_summary(5, 1, 'tiebreak', 9, 'side', 'both', 'min_hold', 2, 'max_hold', 2)
          = {summary([rule(4, 2), rule(8, 2), rule(9, 2)], 1, at, at, aged)};
        SELECT max_profit_summary(5, 1, 'tiebreak', 9, 'min_hold', 2)
          = {summary([rule(8, 2)], 1, at, at, patient)};""",
        *"11",
    )


FORGED_SUMMARIES = {
    "unknown rule": summary([rule(10, 1)]),
    "rule of a later version": summary([rule(9, 1)], version=1),
    "holding limits out of order": summary([rule(8, 2), rule(9, 1)]),
    "rule out of range": summary([rule(0, -1)]),
    "infinite rule": summary([rule(0, math.inf)]),
    "rule of no type": summary([bytes([0, 2]) + bytes(8)]),
    "rule twice": summary([rule(0, 1), rule(0, 1)]),
    "rules in conflict": summary([rule(0, 1), rule(7, 1)]),
    "rules cut short": seal(b"MXPS\1\1\0"),
    "too many states": summary([rule(6, 10**6)]),
    "too few cells": summary([rule(6, 2)]),
    "unknown content": summary(content=3),
    "empty, with cells": summary(content=0),
    "unknown kind of time": summary(first=stamp(4, 1)),
    "two kinds of time": summary(first=stamp(1, 1)),
    "nanoseconds in a number": summary(first=stamp(0, 1, 5)),
    "date out of range": summary(first=stamp(1, 1), last=stamp(1, 2**62)),
    "range backwards": summary(first=stamp(0, 3)),
    "not a number": summary(cells=(4, math.nan, 5, 0)),
    "low part too large": summary(low=1),
    "a loss": summary(cells=(-4, -1, 5, 0)),
}


@pytest.mark.parametrize("forgery", FORGED_SUMMARIES)
def test_a_sound_checksum_is_not_enough_for_a_summary(expect, forgery):
    expect(f"SELECT max_profit_value({FORGED_SUMMARIES[forgery]});", "! the summary is damaged")


def test_a_later_version_is_named(expect):
    expect(
        f"SELECT max_profit_value({summary(version=3)});", "! format version 3 ... reads version 2"
    )


def plan(*moves):
    return seal(
        b"MXPP\4\0\0" + b"".join(struct.pack("<Bqq", tag, 1000, price) for tag, price in moves)
    )


def test_a_sound_checksum_is_not_enough_for_a_plan(expect):
    forgeries = [
        [(1, 1)],
        [(2, 1), (1, 1)],
        [(1, 1), (3, 1)],
        [(7, 1)],
        [(8, 1)],
        [(32, 1)],
        [(1, 1), (4, 1), (2, 1)],
    ]
    plans = [plan((1, 1), (2, 5)), plan((1, 2**62), (2, -(2**63))), *(plan(*m) for m in forgeries)]
    expect(
        "\n".join(f"SELECT profit FROM max_profit_trades({blob});" for blob in plans),
        "4",
        "! integer overflow",
        *["! the plan is damaged"] * len(forgeries),
    )


@pytest.mark.parametrize("times", [(b"2", b"1"), (b"1", b"10:00"), (b"1", b"soon")])
def test_times_that_make_no_axis_leave_it_bare(sql, times):
    moves = b"".join(
        struct.pack("<Bq", 8, len(time)) + time + struct.pack("<q", 5) for time in times
    )
    forged = seal(b"MXPP\4\0\0" + moves)
    chart = "".join(sql(f"SELECT max_profit_svg({forged});"))
    assert "<polyline" in chart and 'y="470"' not in chart


def battery_plan(capacity=2, initial=0, tag=0, flow=(1, 0, 1, -5)):
    row = struct.pack("<BqqB8d", tag, 1, 5, 255, *flow, 1, 0, 0, 60)
    rules = b"".join(
        struct.pack("<BBd", n, 1, x) for n, x in [(0, 1), (1, initial), (11, capacity)]
    )
    return seal(b"MXPP\4\3" + rules + b"\1" + row)


def test_a_sound_checksum_is_not_enough_for_a_schedule(expect):
    flows = [(-1, 0, 1, 0), (0, -1, 1, 0), (0, 0, -1, 0), (0, 0, 3, 0), (0, 0, 0, math.inf)]
    forgeries = [{"capacity": 0}, {"initial": -1}, {"initial": 3}, {"tag": 1}]
    forgeries += [{"flow": flow} for flow in flows]
    expect(
        "\n".join(
            f"SELECT * FROM max_profit_schedule({battery_plan(**f)});" for f in [{}, *forgeries]
        ),
        "1|5|5|1.0|0.0|1.0|-5.0",
        *["! the plan is damaged"] * len(forgeries),
    )


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("summaries-*.sql")), ids=lambda p: p.name)
def test_released_summaries_still_read_and_merge(sql, fixture):
    rows = sql(f""".read {fixture}
        SELECT abs(max_profit_value(early) - early_profit) < 1e-9, abs(whole_profit - (
          SELECT max_profit_value(max_profit_merge(s)) FROM (SELECT late AS s UNION ALL SELECT early))) < 1e-9
        FROM summaries;""")
    assert len(rows) > 10 and set(rows) == {"1|1"}
