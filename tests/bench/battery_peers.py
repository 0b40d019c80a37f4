"""Part of `make bench-peers`: a generated year of hours through max_profit and HiGHS, in turns.

HiGHS gets the compact program that a modeller would write, and building it is not timed.
"""

import functools
import math
import random
import sqlite3
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import scipy
from scipy import sparse
from scipy.optimize import linprog

HOURS = 8784
TURNS = 9
EFFICIENCY = 0.85


@dataclass
class Site:
    name: str
    table: str
    power: float
    capacity: float
    target: int
    max_cycles: int = 0


SITES = [
    Site("grid battery", "grid", 1, 2, 50),
    Site("home with solar", "home", 5, 10, 50),
    Site("grid battery, 250 cycles", "grid", 1, 2, 10, max_cycles=250),
]


def make_year(db: sqlite3.Connection) -> None:
    """Prices peak in the morning and the evening, and the sun takes some below 0."""
    dice = random.Random(1)
    db.execute("CREATE TABLE grid(time, price)")
    db.execute("CREATE TABLE home(time, price, ask, load)")
    weather = 0.0
    for hour in range(HOURS):
        weather = 0.97 * weather + dice.gauss(0, 8)
        season = 1 - 0.6 * math.cos(hour * math.tau / HOURS)
        sun = max(-math.cos(hour * math.tau / 24), 0) * season
        peak = -math.cos((hour - 1) * math.tau / 12)
        price = round(90 + 25 * peak - 45 * sun + weather + dice.gauss(0, 6), 2)
        load = round(0.6 + 0.3 * peak + dice.random() / 2 - 3 * sun * dice.random(), 3)
        when = str(datetime(2024, 1, 1) + timedelta(hours=hour))
        db.execute("INSERT INTO grid VALUES (?, ?)", (when, price))
        db.execute("INSERT INTO home VALUES (?, 0.08, ?, ?)", (when, 0.2 + price / 1000, load))


def through_sql(db: sqlite3.Connection, site: Site) -> Callable[[], float]:
    rules = f"'minutes', 60, 'power', {site.power}, 'capacity', {site.capacity}"
    rules += f", 'efficiency', {EFFICIENCY}"
    rules += ", 'ask', ask, 'load', load" if site.table == "home" else ""
    rules += f", 'max_cycles', {site.max_cycles}" if site.max_cycles else ""
    query = f"SELECT max_profit(price, time, {rules}) FROM {site.table}"
    return lambda: float(db.execute(query).fetchone()[0])


def through_highs(db: sqlite3.Connection, site: Site) -> Callable[[], float]:
    """The variables are each hour's charge, discharge and level; for a home, its import too."""
    price, *home = np.array([row[1:] for row in db.execute(f"SELECT * FROM {site.table}")]).T
    one, none, zeros = sparse.identity(HOURS), sparse.csr_matrix((HOURS, HOURS)), np.zeros(HOURS)
    balance = [-EFFICIENCY * one, one, one - sparse.eye(HOURS, k=-1)]
    costs, bill = [price, -price, zeros], 0.0
    at_most, limits = [[one, one, none]], [zeros + site.power]
    if site.max_cycles:
        at_most.append([sparse.csr_matrix(zeros + weight) for weight in (0, 1, 0)])
        limits.append(np.array([site.max_cycles * site.capacity]))
    if home:
        ask, load = home
        costs, bill = [*costs, ask - price], float((ask - price) @ load.clip(min=0))
        at_most, limits = [[*at_most[0], none], [one, -one, none, -one]], [*limits, -load]
        balance.append(none)
    bounds = [(0, math.inf)] * (HOURS * len(costs))
    bounds[2 * HOURS : 3 * HOURS] = [(0, site.capacity)] * (HOURS - 1) + [(0, 0)]
    solve = functools.partial(
        linprog,
        np.concatenate(costs),
        sparse.bmat(at_most, format="csr"),
        np.concatenate(limits),
        sparse.hstack(balance, format="csr"),
        zeros,
        np.array(bounds),
        method="highs",
    )
    return lambda: bill - float(solve().fun)


def timed(compute: Callable[[], float]) -> tuple[float, float]:
    start = time.process_time()
    answer = compute()
    return answer, time.process_time() - start


def main() -> None:
    db = sqlite3.connect(":memory:")
    db.enable_load_extension(True)
    db.load_extension(sys.argv[1])
    make_year(db)
    print(f"{HOURS} hours against HiGHS in SciPy {scipy.__version__}: CPU time, median of {TURNS}")
    for site in SITES:
        ours, theirs = through_sql(db, site), through_highs(db, site)
        turns = [(timed(ours), timed(theirs)) for _ in range(TURNS)]
        (answer, _), (expected, _) = turns[0]
        if not math.isclose(answer, expected, rel_tol=1e-6):
            sys.exit(f"{site.name} gave {answer}, and HiGHS {expected}")
        ratio = statistics.median(b[1] / a[1] for a, b in turns)
        our_ms, their_ms = (1000 * statistics.median(turn[i][1] for turn in turns) for i in (0, 1))
        verdict = f"{'at least' if ratio >= site.target else 'MISSES'} {site.target}"
        print(f"  {site.name:28}{ratio:6.0f} x  {verdict:13}{our_ms:6.2f} ms / {their_ms:.0f} ms")


if __name__ == "__main__":
    main()
