"""Random batteries against the mixed-integer solver HiGHS.

The program knows the model as docs/batteries.md states it. A row's cash is linear between a few
powers, and a binary variable picks the one stretch between them on which the row runs.
"""

import math
import random
from dataclasses import dataclass

import numpy as np
import pytest
import shell
from scipy import sparse
from scipy.optimize import milp

CLOSE = {"rel": 1e-6, "abs": 2e-4}  # HiGHS lets a variable stray by a millionth
DUST = 1e-9
TERMS = ("ask", "power", "charge_power", "minutes", "load", "export_limit")
COLUMNS = ("charged", "discharged", "level", "cash", "imported", "exported", "curtailed", "minutes")
CASES_PER_SEED = 250


@dataclass
class Row:
    price: float
    ask: float
    power: float
    charge_power: float
    minutes: float
    load: float
    export_limit: float


@dataclass
class Battery:
    rows: list
    rules: dict

    def __getitem__(self, rule):
        defaults = {"efficiency": 1, "final": self.rules.get("initial", 0), "max_cycles": None}
        return self.rules.get(rule, defaults.get(rule, 0))


def random_row(dice, traits):
    price = (
        dice.choice([-30, -10, 0, 0, 10, 20, 50, 50])
        if "ties" in traits
        else round(dice.gauss(30, 50), 2)
    )
    power = dice.choice([0, 0, 0.1, 1, 2.5]) if "outages" in traits else 1
    return Row(
        price,
        price + (dice.choice([-30, -10, 0, 10, 25]) if "ask" in traits else 0),
        power,
        dice.choice([0, 0.3, 1, 4]) if "charge_power" in traits else power,
        dice.choice([5, 6, 15, 60, 90]) if "minutes" in traits else 60,
        dice.choice([0, 1, -1, round(dice.gauss(0, 1.5), 1)]) if "solar" in traits else 0,
        dice.choice([0, 0.2, 0.5, 1.7, math.inf]) if "limits" in traits else math.inf,
    )


def random_battery(dice):
    every = ("ties", "outages", "ask", "charge_power", "minutes", "solar", "limits")
    traits = {trait for trait in every if dice.random() < 0.5}
    capacity = dice.choice([0.3, 1, 2, 3.7, 12, 50])
    choices = {
        "efficiency": [0.5, 0.7, 0.8, 0.85, 0.99],
        "fee": [0.1, 10, 20],
        "fee_rate": [0.02, 0.5],
        "initial": [capacity, capacity / 2, capacity / 10],
        "final": ["any", "any", 0, capacity, capacity * 0.3],
        "max_cycles": [0, 0.1, 0.25, 0.5, 1, 1.5, 4],
    }
    rules = {rule: dice.choice(values) for rule, values in choices.items() if dice.random() < 0.45}
    count = dice.choice([1, 2, 3, 4, 5, 6, 8, 13, 24, 48])
    return Battery(
        [random_row(dice, traits) for _ in range(count)], {"capacity": capacity, **rules}
    )


def cash_of(battery, row, draw):
    def bill(meter):
        meter = max(meter, -row.export_limit)
        price = row.ask if meter > 0 else row.price
        return meter * price + abs(meter * price) * battery["fee_rate"]

    hourly = bill(row.load) - bill(row.load + draw) - battery["fee"] * max(-draw, 0)
    return hourly * row.minutes / 60


def powers_of(row):
    at_limit = -row.export_limit - row.load
    least = max(-row.power, min(at_limit, 0))
    bends = {min(max(draw, least), row.charge_power) for draw in (-row.load, at_limit)}
    return sorted({least, 0, *bends, row.charge_power})


def stretches_of(battery, row):
    """The change of level and the cash at both ends of each stretch, and whether to pick just one.

    Where the cash is concave in the change, a mix of stretches gains nothing, and is faster to solve.
    """
    ends = [
        (min(draw, draw * battery["efficiency"]) * row.minutes / 60, cash_of(battery, row, draw))
        for draw in powers_of(row)
    ]
    slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in zip(ends, ends[1:])]
    bends_up = any(b > a + DUST for a, b in zip(slopes, slopes[1:]))
    return [(*a, *b, bends_up) for a, b in zip(ends, ends[1:] or ends)]


def most_cash(battery):
    """None if there is no schedule.

    The variables are the weights of the stretches' lower ends, those of their upper ends, the
    stretches' binaries, and the rows' levels.
    """
    by_row = [stretches_of(battery, row) for row in battery.rows]
    low, low_cash, high, high_cash, is_binary = np.concatenate(by_row).T
    rows, count = len(by_row), len(low)
    owners = np.repeat(range(rows), [len(stretches) for stretches in by_row])
    in_row = sparse.csr_matrix((np.ones(count), (owners, range(count))))
    each, falls = sparse.identity(count), sparse.eye(rows, k=-1) - sparse.identity(rows)
    equal = [
        [each, each, -each, None],
        [None, None, in_row, None],
        [in_row.multiply(low), in_row.multiply(high), None, falls],
    ]
    sums = np.concatenate([np.zeros(count), np.ones(rows), [-battery["initial"]], [0] * (rows - 1)])
    constraints = [(sparse.bmat(equal), sums, sums)]
    rest = np.zeros(count + rows)
    if battery["max_cycles"] is not None:
        delivered = -np.concatenate([low, high, rest]).clip(max=0)
        constraints.append((delivered, 0, battery["max_cycles"] * battery["capacity"]))
    most = np.append(np.ones(3 * count), [battery["capacity"]] * rows)
    least = 0 * most
    if battery["final"] != "any":
        least[-1] = most[-1] = battery["final"]
    result = milp(
        -np.concatenate([low_cash, high_cash, rest]),
        integrality=np.concatenate([np.zeros(2 * count), is_binary, np.zeros(rows)]),
        bounds=(least, most),
        constraints=constraints,
        options={"mip_rel_gap": 0, "presolve": False},
    )
    assert result.status in (0, 2), result.message
    return -result.fun if result.status == 0 else None


def script_of(battery, dice):
    """Prints the profit, and the schedule's lines. Numbers go as text, which is read exactly."""
    values = [
        f"({i}, " + ", ".join(f"'{value}'" for value in vars(row).values()) + ")"
        for i, row in enumerate(battery.rows)
    ]
    dice.shuffle(values)
    table = f"WITH t(time, price, {', '.join(TERMS)}) AS (VALUES {', '.join(values)})"
    table = table.replace("'inf'", "'any'")
    rules = [f"'{term}', {term}" for term in TERMS]
    rules += [f"'{rule}', '{value}'" for rule, value in battery.rules.items()]
    call = f"(price, time, {', '.join(rules)}) FROM t"
    columns = ", ".join(f"printf('%!.17g', {column})" for column in COLUMNS)
    return f"""{table} SELECT max_profit{call};
        {table} SELECT {columns} FROM max_profit_schedule((SELECT max_profit_plan{call}));"""


def replay(battery, schedule):
    before = battery["initial"]
    assert len(schedule) == len(battery.rows)
    for row, flow in zip(battery.rows, schedule):
        charged, discharged, level, cash, imported, exported, curtailed, minutes = flow
        assert all(energy == 0 or energy > DUST for energy in (charged, discharged, level))
        assert not (charged and discharged) and not (imported and exported)
        assert charged or discharged or (level, cash) == (before, 0)
        assert level <= battery["capacity"] and minutes == row.minutes
        hours = minutes / 60
        draw = (charged - discharged) / hours
        powers = powers_of(row)
        assert powers[0] - DUST <= draw <= powers[-1] + DUST
        meter = max(row.load + draw, -row.export_limit) * hours
        assert [level, cash, imported, exported, curtailed] == pytest.approx(
            [
                before + battery["efficiency"] * charged - discharged,
                cash_of(battery, row, draw),
                max(meter, 0),
                max(-meter, 0),
                meter - (row.load + draw) * hours,
            ],
            abs=DUST,
        )
        before = level
    assert battery["final"] in ("any", before)
    if battery["max_cycles"] is not None:
        delivered = sum(flow[1] for flow in schedule)
        assert delivered <= battery["max_cycles"] * battery["capacity"] + DUST


def check(battery, profit, *lines):
    best = most_cash(battery)
    if best is None:
        assert "is out of reach" in profit and lines[0].endswith(profit.split(": ", 1)[1])
        return False
    close = CLOSE if battery["max_cycles"] is None else {**CLOSE, "rel": 1e-4}
    assert float(profit) == pytest.approx(best, **close)
    assert float(profit) >= 0 or battery["final"] not in ("any", battery["initial"])
    schedule = [[*map(float, line.split("|"))] for line in lines]
    replay(battery, schedule)
    cash = math.fsum(flow[3] for flow in schedule)
    assert cash == pytest.approx(float(profit), rel=1e-12, abs=1e-10)
    return True


@pytest.mark.parametrize("seed", range(10))
def test_profit_and_schedule(sql, seed):
    dice = random.Random(seed)
    batteries = [random_battery(dice) for _ in range(CASES_PER_SEED)]
    lines = sql(f"\n.print {shell.NEXT_CASE}\n".join(script_of(each, dice) for each in batteries))
    outputs = "\n".join(lines).split(f"\n{shell.NEXT_CASE}\n")
    feasible = 0
    for battery, output in zip(batteries, outputs):
        try:
            feasible += check(battery, *output.splitlines())
        except (AssertionError, ValueError) as error:
            raise AssertionError(battery, output) from error
    assert CASES_PER_SEED * 0.7 < feasible < CASES_PER_SEED
