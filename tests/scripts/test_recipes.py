"""The recipes for research, against a search over every way to hold.

Each test runs a recipe, and then asks its views again about random rows, as a user would about
their own. tests/battery/test_levels.py has the recipes for batteries.
"""

import itertools
import math
import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import shell

LONG, SHORT, BOTH = (0, 1), (0, -1), (0, 1, -1)


def ways(count, sides):
    """Each way to hold after so many rows, ending with nothing."""
    return [(*way, 0) for way in itertools.product(sides, repeat=count - 1)]


def trades(way):
    """The side, entry and exit of each."""
    row = 0
    for side, run in itertools.groupby(way):
        entry, row = row, row + len(list(run))
        if side:
            yield side, entry, row


def cash_by_row(prices, way, fee=0, rate=0):
    cash = [held * (after - price) for held, price, after in zip(way, prices, prices[1:])] + [0]
    for _, entry, exit in trades(way):
        cash[entry] -= fee + rate * (prices[entry] + prices[exit])
    return cash


def ceiling(prices, sides=LONG, **costs):
    return max(sum(cash_by_row(prices, way, **costs)) for way in ways(len(prices), sides))


def refill(table, rows):
    values = ", ".join(map(repr, map(tuple, rows)))
    return f"DELETE FROM {table}; INSERT INTO {table} VALUES {values};\n"


@pytest.fixture
def after(tmp_path):
    """Runs a recipe and then each script, and gives the rows of numbers that each script prints."""

    def after(name, *scripts):
        cases = [shell.Case(1, text) for text in (f".read sql/recipes/{name}.sql", *scripts)]
        outputs = shell.run_cases(cases, tmp_path)[1:]
        return [[[*map(float, line.split("|"))] for line in lines] for lines in outputs]

    return after


@pytest.mark.parametrize("seed", range(3))
def test_capture(after, seed):
    dice = random.Random(seed)
    rows, costs, totals, losses = [], [], [], []
    for symbol in "ABC":
        prices = [dice.uniform(90, 110) for _ in range(6)]
        held = [dice.choice(BOTH) for _ in prices]
        fee, rate = dice.choice([0, 2]), dice.choice([0.001, 0.01])
        rows += [(symbol, day, *row) for day, row in enumerate(zip(prices, held))]
        costs.append((symbol, fee, rate))
        mine = cash_by_row(prices, [*held[:-1], 0], fee, rate)
        best = max((cash_by_row(prices, way, fee, rate) for way in ways(6, BOTH)), key=sum)
        totals.append(pytest.approx([sum(mine), sum(best)]))
        losses += [pytest.approx([b - m], abs=1e-9) for b, m in zip(best, mine)]
    assert after(
        "capture",
        refill("prices", rows) + refill("costs", costs) + "SELECT earned, ceiling FROM capture;",
        "SELECT loss FROM losses ORDER BY symbol, day;",
    ) == [totals, losses]


def test_capture_refuses_a_symbol_without_costs(sql):
    lines = sql(".read sql/recipes/capture.sql\nDELETE FROM costs; SELECT * FROM capture;")
    assert shell.same_line(lines[-1], "! 'fee' ... NULL")


def test_sessions(after):
    """Every 90 minutes, over the weekend on which New York's clocks went back."""
    dice = random.Random(1)
    times = [datetime(2024, 11, 1, 0, 30) + timedelta(minutes=90 * n) for n in range(70)]
    ticks = [(time, dice.randint(90, 110)) for time in times]
    days = {}
    for time, price in ticks:
        clock = time.replace(tzinfo=ZoneInfo("UTC")).astimezone(ZoneInfo("America/New_York"))
        if "09:30" <= f"{clock:%H:%M}" <= "16:00":
            days.setdefault(clock.date(), []).append(price)
    want = [ceiling(prices, fee=1) for prices in days.values()]
    assert after(
        "sessions",
        refill("ticks", [(str(time), price) for time, price in ticks])
        + "SELECT max_profit(price, time, 'fee', 1) FROM sessions GROUP BY day;",
        "SELECT max_profit(price, time, 'fee', 1, 'position', position) FROM flat_at_close;",
    ) == [[[profit] for profit in want], [[sum(want)]]]


def best_with_fee(prices, fee):
    """For histories that are too long to search."""
    flat, holding = 0, -math.inf
    for price in prices:
        flat, holding = max(flat, holding + price - fee), max(holding, flat - price)
    return flat


def test_bars(after):
    dice = random.Random(2)
    histories = []
    for _ in range(40):
        fours = [sorted(dice.choices(range(100, 112), k=4)) for _ in range(5)]
        ends = [dice.sample(four[1:3], 2) for four in fours]
        histories.append([(o, four[3], four[0], c) for four, (o, c) in zip(fours, ends)])
    query = """SELECT (SELECT max_profit(price, day, 'tiebreak', step) FROM paths WHERE path = 'least'),
                      (SELECT max_profit(price, day, 'tiebreak', step) FROM paths WHERE path = 'most'),
                      (SELECT max_profit(high, day, 'ask', low) FROM bars), * FROM bounds;"""
    scripts = [refill("bars", [(i, *bar) for i, bar in enumerate(h)]) + query for h in histories]
    for bars, [(least, most, tempting, *bounds)] in zip(histories, after("bars", *scripts)):
        orders = itertools.product(*[[(o, h, low, c), (o, low, h, c)] for o, h, low, c in bars])
        paths = [sum(order, ()) for order in orders]
        free, costly = ([best_with_fee(path, fee) for path in paths] for fee in (0, 3))
        assert tempting <= least == min(free) and most == max(free)
        assert bounds[0] <= min(costly) and max(costly) <= bounds[1]


def test_returns(after):
    if shell.version() < (3, 35):
        pytest.skip("needs SQLite's math functions")
    dice = random.Random(3)
    prices = [dice.uniform(99, 101) for _ in range(7)]

    def growth(way):
        pairs = [(entry, exit)[::side] for side, entry, exit in trades(way)]
        return math.prod(prices[sale] * 0.999 / (prices[buy] * 1.001) for buy, sale in pairs)

    want = [100 * math.log(max(map(growth, ways(7, sides)))) for sides in (BOTH, LONG, SHORT)]
    rows = [("A", day, price) for day, price in enumerate(prices)]
    script = refill("prices", rows) + "SELECT log_percent FROM returns ORDER BY side;"
    assert after("returns", script) == [[pytest.approx([percent]) for percent in want]]


def test_adjusted_closes(after):
    """The store ends as the source has it, and a dividend shows where a correction does not."""
    closes, restated = after(
        "adjusted_closes",
        "SELECT close FROM closes ORDER BY symbol, day;",
        """UPDATE download SET close = close * 0.999 WHERE symbol = 'ACME' AND day < '2024-01-05';
           UPDATE download SET close = 32 WHERE symbol = 'BOLT' AND day = '2024-01-05';
           SELECT symbol = 'ACME', ratio FROM restated;""",
    )
    assert sum(closes, []) == [100 / 2, 104 / 2, 102 / 2, 108 / 2, 55, 30, 31, 33]
    assert restated == [pytest.approx([1, 0.999])]


def test_settled_labels(after):
    """A label is listed if, and only if, no future changes it."""
    dice = random.Random(4)
    histories = [[dice.uniform(95, 105) for _ in range(4)] for _ in range(15)]
    futures = [[], [1], [999], [dice.uniform(90, 110), dice.uniform(90, 110)]]
    query = "SELECT day, label FROM settled ORDER BY day;"
    got = after("settled_labels", *[refill("prices", enumerate(h)) + query for h in histories])
    for history, settled in zip(histories, got):
        plans = [
            max(ways(len(prices), BOTH), key=lambda way: sum(cash_by_row(prices, way, fee=4)))
            for prices in (history + future for future in futures)
        ]
        labels = [set(labels) for labels in zip(*plans)]
        assert settled == [[day, *label] for day, label in enumerate(labels) if len(label) == 1]
    assert len(set(map(len, got))) > 2
