"""Batteries against a search over every whole level, in exact fractions.

The search is exact where each bend in a row's cash is at a whole change of level. test_highs.py has
the other cases.
"""

import math
import random
import re
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

import pytest
import shell


class Row(NamedTuple):
    """In energy rather than power."""

    price: int
    ask: int
    most_out: int
    most_in: int
    load: int = 0
    export_limit: float = math.inf

    def bill(self, drawn):
        meter = self.load + drawn
        return meter * self.ask if meter > 0 else max(meter, -self.export_limit) * self.price

    def moves(self, efficiency):
        """Each change of level, with what it draws."""
        for change in range(-self.most_out, int(self.most_in * efficiency) + 1):
            if change >= 0:
                yield change, change / Fraction(efficiency)
            elif self.load + change >= -self.export_limit:
                yield change, change


def search(rows, capacity, efficiency=1, initial=0):
    """The best cash for each final level, with the draws and levels that earn it."""
    best = {initial: (0, [])}
    for row in rows:
        before, best = best, {}
        for change, drawn in row.moves(efficiency):
            gain = row.bill(0) - row.bill(drawn)
            for level, (cash, steps) in before.items():
                to = level + change
                if 0 <= to <= capacity and (to not in best or cash + gain > best[to][0]):
                    best[to] = cash + gain, [*steps, (drawn, to)]
    return best


def values(rows):
    return "VALUES " + ", ".join(map(repr, map(tuple, rows)))


def least_moved(rows, capacity, efficiency, initial, most_delivered):
    """For each final level, the best cash and the least energy that earns it, negated."""
    best = {(initial, 0): (0, 0)}
    for row in rows:
        before, best = best, {}
        for change, drawn in row.moves(efficiency):
            drawn = int(drawn)
            gain = row.bill(0) - row.bill(drawn)
            for (level, delivered), (cash, moved) in before.items():
                to = level + change, delivered - min(change, 0) * (most_delivered < math.inf)
                if 0 <= to[0] <= capacity and to[1] <= most_delivered:
                    way = cash + gain, moved - abs(drawn)
                    best[to] = max(best.get(to, way), way)
    return [(level, way) for (level, _), way in best.items()]


def random_row(dice, spreads, loads):
    """Energies that are drawn are even, so that half of each is whole."""
    price = dice.choice([-4, -2, 0, 2, 3, 3, 6, 9])
    return Row(
        price,
        price + dice.choice(spreads),
        dice.choice([0, 1, 2, 3, 3]),
        dice.choice([0, 2, 2, 4]),
        dice.choice(loads),
        dice.choice([0, 2, 4, math.inf, math.inf]),
    )


@pytest.mark.parametrize("unit", [1, 0.1])
@pytest.mark.parametrize("limits_cycles", [False, True])
def test_most_cash_for_the_least_energy(sql, unit, limits_cycles):
    """Tenths of a unit leave rounding, which must neither move energy nor break a tie."""
    dice = random.Random(f"{unit} {limits_cycles}")
    cases = []
    for _ in range(400):
        spreads = dice.choice([[0], [0, 3], [-5, -2, 0, 3]])
        loads = dice.choice([[0], [-6, -4, -2, 0, 1, 1, 2]])
        rows = [random_row(dice, spreads, loads) for _ in range(dice.randint(1, 12))]
        capacity, efficiency = dice.randint(1, 7), dice.choice([1, 0.5])
        initial, most = dice.randint(0, capacity), dice.randint(0, 6) if limits_cycles else math.inf
        ways = least_moved(rows, capacity, Fraction(efficiency), initial, most)
        final = dice.choice([None, dice.choice(ways)[0]])
        cash, moved = max(way for level, way in ways if final in (None, level))
        table = [(i, *row[:-1], str(row[-1]).replace("inf", "any")) for i, row in enumerate(rows)]
        query = f"""WITH t(time, price, ask, most_out, most_in, load, cap) AS ({values(table)})
            SELECT sum(cash), sum(charged + discharged), sum(charged * discharged),
                   sum(charged + discharged BETWEEN 1e-300 AND 1e-6) FROM max_profit_schedule((
              SELECT max_profit_plan(price, time, 'ask', ask, 'power', most_out, 'load', load,
                'charge_power', most_in, 'export_limit', cap, 'minutes', {60 * unit},
                'capacity', {capacity * unit}, 'efficiency', {efficiency},
                'initial', {initial * unit}, 'final', {"'any'" if final is None else final * unit}
                {f", 'max_cycles', {most / capacity}" * limits_cycles}) FROM t));"""
        cases.append((query, [cash * unit, -moved * unit, 0, 0]))
    lines = sql("\n".join(query for query, _ in cases))
    assert len(lines) == len(cases)
    for line, (query, want) in zip(lines, cases):
        assert [*map(float, line.split("|"))] == pytest.approx(want, abs=1e-9), query


def test_a_fee_takes_the_place_of_cycles_that_cannot_be_proved(sql):
    """Of equal rows, any could take the last fifth of a cycle, so no branch lowers the bound."""
    rules = "'ask', 7, 'load', 0.5, 'minutes', 60, 'power', 1, 'capacity', 1"
    rows = f"json_each('{[0] * 300}')"
    [error] = sql(f"SELECT max_profit(15, key, {rules}, 'max_cycles', 2.2) FROM {rows};")
    advice = re.search(
        r"'max_cycles' 2.2 was not found to within 0.01% .* 'fee' (.*), which", error
    )
    plan = f"SELECT max_profit_plan(15, key, {rules}, 'fee', {advice[1]}) FROM {rows}"
    [cycles] = sql(f"SELECT sum(discharged) FROM max_profit_schedule(({plan}));")
    assert float(cycles) <= 2.2 and float(advice[1]) == pytest.approx(4, rel=0.01)


def test_a_battery_with_too_many_corners(expect):
    """No two slopes are equal, and each row adds three until the battery could be full or empty."""
    prices = [-1] + [i * 7919 % 4001 + 1 for i in range(1, 3400)]
    query = f"""SELECT max_profit(value, key, 'ask', value + 0.25, 'load', 0.5, 'minutes', 60,
        'power', 1, 'efficiency', 0.5, 'capacity', {{}}, 'initial', {{}}) FROM json_each('{prices}');"""
    rows = [Row(price, price + 0.25, 4, 4, 2) for price in prices]
    expect(
        query.format(8000, 4000) + "\n" + query.format(0.5, 0),
        "! passes the limit of 10000 corners; lower 'capacity'",
        str(
            max(cash for level, (cash, _) in least_moved(rows, 2, 0.5, 0, math.inf) if level == 0)
            / 4
        ),
    )


def test_a_history_whose_stages_are_made_twice(sql):
    """They have too many corners in all to be kept."""
    dice = random.Random(4)
    prices = [dice.randint(-90, 900) for _ in range(2600)]
    query = f"""SELECT max_profit(value, key, 'minutes', 60, 'power', 1, 'charge_power', 2,
        'efficiency', 0.5, 'capacity', 100) FROM json_each('{prices}');"""
    best = [0] + [-math.inf] * 100
    for price in prices:
        ways = zip(best, [-math.inf, *best], [*best[1:], -math.inf])
        best = [max(same, lower - 2 * price, higher + price) for same, lower, higher in ways]
    assert sql(query) == [str(float(best[0]))]


def test_hours_that_turn_into_quarter_hours(expect):
    """The error for a length of 60 leads to the right revenue, from rows, blocks and a plan."""
    dice = random.Random(2)
    time, table, rows = datetime(2025, 9, 28), [], []
    for minutes in [60] * 72 + [15] * 288:
        price = dice.randint(0, 200)
        table.append((str(time), price))
        rows.append(Row(price, price, minutes // 15, minutes // 15))
        time += timedelta(minutes=minutes)
    rules = "'power', 4, 'capacity', 8"
    expect(
        f"""CREATE VIRTUAL TABLE t USING max_profit_store;
        INSERT INTO t(day, price) {values(table)};
        SELECT max_profit(price, day, {rules}, 'minutes', 60) FROM t;
        SELECT max_profit(price, day, {rules}) FROM t;
        SELECT max_profit(block, {rules}) FROM max_profit_blocks('t', NULL, NULL, 'day');
        SELECT sum(cash) FROM max_profit_schedule((
          SELECT max_profit_plan(block, {rules}) FROM max_profit_blocks('t')));""",
        "! a spacing of 15 minutes, but 'minutes' is 60; leave 'minutes' out",
        *[str(float(search(rows, 8)[0][0]))] * 3,
    )


def test_quarter_hours_of_the_night_that_clocks_go_back(expect, tmp_path):
    """A store of local times is refused, and loading it again with the zone gives the revenue."""
    dice = random.Random(3)
    clock = [f"2024-10-27 0{hour}:{minute:02}" for hour in "1223" for minute in (0, 15, 30, 45)]
    rows = [Row(price, price, 1, 1) for price in dice.sample(range(200), len(clock))]
    lines = [f"{time},{row.price}\n" for time, row in zip(clock, rows)]
    (tmp_path / "night.csv").write_text("Start,Price\n" + "".join(lines))
    file = "max_profit_csv(readfile('night.csv'))"
    revenue = "SELECT max_profit(price, day, 'tiebreak', tiebreak, 'power', 4, 'capacity', 3"
    expect(
        f"""CREATE VIRTUAL TABLE t USING max_profit_store;
        INSERT INTO t(day, tiebreak, price) SELECT time, seq, price FROM {file};
        {revenue}) FROM t;
        {revenue}, 'minutes', 15) FROM t;
        DELETE FROM t;
        INSERT INTO t(day, price) SELECT time, price FROM {file} WHERE time_zone = 'Europe/Berlin';
        {revenue}) FROM t;""",
        *["! if clocks went back, load an empty table with the rows' time_zone"] * 2,
        str(float(search(rows, 3)[0][0])),
    )


def recipe(sql, name, query):
    """The lines that a recipe prints, and the rows of a query on its tables."""
    lines = sql(f".read sql/recipes/{name}.sql\n.print {shell.NEXT_CASE}\n{query};")
    end = lines.index(shell.NEXT_CASE)
    return lines[:end], [[*map(Fraction, line.split("|"))] for line in lines[end + 1 :]]


def test_recipe_of_limits_on_a_home(sql):
    """In units of 0.05 kWh, of which half an hour at 1 kW has 10."""
    printed, home = recipe(sql, "home_battery", "SELECT export, import, load * 10 FROM tariff")
    exports = [Row(price, ask, 50, 50, load, 10) for price, ask, load in home]
    imports = [Row(price, ask, 50, max(0, min(50, 20 - load)), load) for price, ask, load in home]
    want = [search(rows, 200, Fraction(4, 5))[0][0] / 20 for rows in (exports, imports)]
    assert list(map(Fraction, printed[-2:])) == want


@pytest.mark.parametrize("wear", [0, 11])
def test_recipe_without_foresight(sql, wear):
    script = (shell.ROOT / "sql/recipes/battery_without_foresight.sql").read_text()
    lines = sql(
        script.replace("0 AS wear", f"{wear} AS wear") + "SELECT price FROM spot ORDER BY start;"
    )
    printed, spot = lines[:4], map(Fraction, lines[4:])
    rows = [Row(price - wear, price, 5, 5) for price in spot]
    days = [rows[i : i + 8] for i in range(0, len(rows), 8)]
    efficiency, level, earned = Fraction(4, 5), 0, []
    for yesterday, today in zip(days, days[1:]):
        _, steps = max(search(yesterday * 2, 8, efficiency, level).values())
        earned.append(sum(-row.bill(drawn) for row, (drawn, _) in zip(today, steps)))
        level = steps[7][1]
        assert level > 0
    perfect = search(rows[8:], 8, efficiency)[level][0]
    assert [Fraction(line.split("|")[1]) for line in printed[:-1]] == earned
    total = [sum(earned), perfect, round(100 * sum(earned) / perfect, 1)]
    assert list(map(Fraction, printed[-1].split("|"))) == total


def test_a_long_search_heeds_a_heap_limit(expect):
    """The rows take under 1 MB, so only the corners can meet it."""
    prices = [i * 7919 % 4001 - 9 for i in range(3000)]
    query = f"""SELECT max_profit(value, key, 'minutes', 60, 'power', 1, 'efficiency', 0.5,
        'capacity', {{}}) > 0 FROM json_each('{prices}');"""
    small, large = query.format(1), query.format(9000)
    expect(
        f"PRAGMA hard_heap_limit = 2000000;\n{small}\n{large}", "2000000", "1", "! out of memory"
    )
