"""Random batteries against the LP solver HiGHS.

The program knows the model as docs/batteries.md states it, and no hulls or slopes: its variables are
the hours that each row spends at each of several powers.
"""

import math
import random
from dataclasses import dataclass

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

CLOSE = {"rel": 1e-6, "abs": 1e-6}
DUST = 1e-9
TERMS = ("ask", "power", "charge_power", "minutes", "load")
CASES_PER_SEED = 60


@dataclass
class Row:
    price: float
    ask: float
    power: float
    charge_power: float
    minutes: float
    load: float


@dataclass
class Battery:
    rows: list
    rules: dict

    def __getitem__(self, rule):
        defaults = {"efficiency": 1, "final": self.rules.get("initial", 0), "max_cycles": None}
        return self.rules.get(rule, {"export_limit": math.inf, **defaults}.get(rule, 0))


def random_row(dice, traits):
    price = (
        dice.choice([-30, -10, 0, 0, 10, 20, 50, 50])
        if "ties" in traits
        else round(dice.gauss(40, 50), 2)
    )
    power = dice.choice([0, 0, 0.1, 1, 2.5]) if "outages" in traits else 1
    return Row(
        price,
        price + (dice.choice([-30, -10, 0, 10, 25]) if "ask" in traits else 0),
        power,
        dice.choice([0, 0.3, 1, 4]) if "charge_power" in traits else power,
        dice.choice([5, 6, 15, 60, 90]) if "minutes" in traits else 60,
        dice.choice([0, 1, -1, round(dice.gauss(0, 1.5), 1)]) if "solar" in traits else 0,
    )


def random_battery(dice):
    every = ("ties", "outages", "ask", "charge_power", "minutes", "solar")
    traits = {trait for trait in every if dice.random() < 0.5}
    capacity = dice.choice([0.3, 1, 2, 3.7, 12, 50])
    choices = {
        "efficiency": [0.5, 0.7, 0.8, 0.85, 0.99],
        "fee": [0.1, 10, 20],
        "fee_rate": [0.02, 0.5],
        "initial": [capacity, capacity / 2, capacity / 10],
        "final": ["any", "any", 0, capacity, capacity * 0.3],
        "max_cycles": [0, 0.1, 0.25, 0.5, 1, 1.5, 4],
        "export_limit": [0, 0, 0.2, 0.5, 1, 1.7],
    }
    rules = {rule: dice.choice(values) for rule, values in choices.items() if dice.random() < 0.45}
    count = dice.choice([1, 2, 3, 5, 8, 13, 30, 60, 150])
    return Battery(
        [random_row(dice, traits) for _ in range(count)], {"capacity": capacity, **rules}
    )


def hourly_cash(battery, row, draw):
    def bill(meter):
        meter = max(meter, -battery["export_limit"])
        price = row.ask if meter > 0 else row.price
        return meter * price + abs(meter * price) * battery["fee_rate"]

    return bill(row.load) - bill(row.load + draw) - battery["fee"] * max(-draw, 0)


def powers_of(battery, row):
    """The last two lie in between, and should never help."""
    at_limit = -battery["export_limit"] - row.load
    least = max(-row.power, min(at_limit, 0))
    bends = [min(max(draw, least), row.charge_power) for draw in (-row.load, at_limit)]
    return [least, 0, *bends, row.charge_power, least / 3, row.charge_power * 0.6]


class Program:
    """Each matrix takes the variables to one figure for each row."""

    def __init__(self, battery):
        rows = battery.rows
        draws = np.array([powers_of(battery, row) for row in rows], dtype=float)
        cash = [
            [hourly_cash(battery, row, draw) for draw in powers_of(battery, row)] for row in rows
        ]
        self.battery = battery
        self.hours = np.array([row.minutes / 60 for row in rows])
        self.time, self.charged, self.discharged, self.cash = (
            sparse.block_diag([[line] for line in figures]).toarray()
            for figures in (np.ones_like(draws), draws.clip(min=0), (-draws).clip(min=0), cash)
        )
        self.rise = np.cumsum(battery["efficiency"] * self.charged - self.discharged, axis=0)

    def solve(self, costs, at_most=(), equal=()):
        """Constraints are pairs of a matrix and its bounds. None if nothing meets them."""

        def stack(pairs):
            bounds = [np.broadcast_to(bound, len(matrix)) for matrix, bound in pairs]
            return sparse.csr_matrix(np.vstack([m for m, _ in pairs])), np.concatenate(bounds)

        time = (self.time, self.hours)
        result = linprog(costs, *stack([time, *at_most]), *stack([time, *equal]), method="highs")
        assert result.status in (0, 2), result.message
        return result.x if result.status == 0 else None

    def best(self, costs):
        battery = self.battery
        capacity, initial = battery["capacity"], battery["initial"]
        at_most = [(self.rise, capacity - initial), (-self.rise, initial)]
        if battery["max_cycles"] is not None:
            delivered = self.discharged.sum(axis=0, keepdims=True)
            at_most.append((delivered, battery["max_cycles"] * capacity))
        equal = [] if battery["final"] == "any" else [(self.rise[-1:], battery["final"] - initial)]
        return self.solve(costs, at_most, equal)


def run(sql, battery, dice):
    """The profit, and the schedule's lines. Numbers go as text, which is read exactly."""
    values = [
        f"({i}, " + ", ".join(f"'{value}'" for value in vars(row).values()) + ")"
        for i, row in enumerate(battery.rows)
    ]
    dice.shuffle(values)
    rules = [f"'{term}', {term}" for term in TERMS]
    rules += [f"'{rule}', '{value}'" for rule, value in battery.rules.items()]
    call = f"(price, time, {', '.join(rules)}) FROM t"
    columns = ", ".join(
        f"printf('%!.17g', {c})" for c in ("charged", "discharged", "level", "cash")
    )
    profit, *schedule = sql(f"""CREATE TABLE t(time, price, {", ".join(TERMS)});
        INSERT INTO t VALUES {", ".join(values)};
        SELECT max_profit{call};
        SELECT {columns} FROM max_profit_schedule((SELECT max_profit_plan{call}));""")
    return profit, schedule


def replay(program, charged, discharged, level, cash):
    battery = program.battery
    capacity = battery["capacity"]
    for energy in (charged, discharged, level):
        assert ((energy == 0) | (energy > DUST)).all()
    assert (level <= capacity).all()
    rises = np.diff(level, prepend=battery["initial"])
    assert rises == pytest.approx(battery["efficiency"] * charged - discharged, abs=DUST)
    assert not rises[charged + discharged == 0].any() and not cash[charged + discharged == 0].any()
    assert battery["final"] in ("any", level[-1])
    if battery["max_cycles"] is not None:
        assert discharged.sum() <= battery["max_cycles"] * capacity + DUST
    # Each row has the time and the power for its energy, which then earns the row's cash.
    flows = [(program.charged, charged), (program.discharged, discharged)]
    hours = program.solve(-program.cash.sum(axis=0), equal=flows)
    assert hours is not None and cash == pytest.approx(program.cash @ hours, **CLOSE)


def check(sql, battery, dice):
    profit, schedule = run(sql, battery, dice)
    program = Program(battery)
    earns = program.cash.sum(axis=0)
    best = program.best(-earns)
    if best is None:
        assert "is out of reach" in profit and schedule[0].endswith(profit.split(": ", 1)[1])
        return False
    assert float(profit) == pytest.approx(earns @ best, **CLOSE)
    assert float(profit) >= 0 or battery["final"] not in ("any", battery["initial"])
    flows = np.array([line.split("|") for line in schedule], dtype=float).T
    replay(program, *flows)
    assert math.fsum(flows[3]) == pytest.approx(float(profit), rel=1e-12, abs=1e-10)
    # A trace of cost on energy makes the solver choose the best schedule that moves the least.
    moves = (program.charged + program.discharged).sum(axis=0)
    calmest = program.best(1e-5 * moves - earns)
    if earns @ calmest > earns @ best - DUST:
        assert flows[:2].sum() == pytest.approx(moves @ calmest, **CLOSE)
    return True


@pytest.mark.parametrize("seed", range(10))
def test_profit_and_schedule(sql, seed):
    dice = random.Random(seed)
    feasible = 0
    for _ in range(CASES_PER_SEED):
        battery = random_battery(dice)
        try:
            feasible += check(sql, battery, dice)
        except AssertionError as error:
            raise AssertionError(battery) from error
    assert CASES_PER_SEED * 0.7 < feasible < CASES_PER_SEED
