"""Part of `make bench-peers`: a generated year through max_profit and HiGHS's MILP, in turns.

HiGHS gets the compact program that a modeller would write, with a binary only in the rows that need
one, and its default gap of 0.01%. Building the program is not timed.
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
from scipy.optimize import OptimizeResult, milp

HOURS = 8784
TURNS = 3
OUR_RUNS = 5  # in each turn
SECONDS = 60  # after which HiGHS is stopped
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
    Site("grid battery", "grid", 1, 2, 200),
    Site("home with cheap nights", "home", 5, 10, 200),
    Site("grid battery, 250 cycles", "grid", 1, 2, 30, max_cycles=250),
]


def make_year(db: sqlite3.Connection, minutes: int) -> None:
    """Prices peak in the morning and the evening, and the sun takes some below 0."""
    dice = random.Random(1)
    db.execute("CREATE TABLE grid(time, price, ask, load)")
    db.execute("CREATE TABLE home(time, price, ask, load)")
    weather = 0.0
    for minute in range(0, HOURS * 60, minutes):
        hour = minute / 60
        weather = weather if minute % 60 else 0.97 * weather + dice.gauss(0, 8)
        season = 1 - 0.6 * math.cos(hour * math.tau / HOURS)
        sun = max(-math.cos(hour * math.tau / 24), 0) * season
        peak = -math.cos((hour - 1) * math.tau / 12)
        price = round(90 + 25 * peak - 45 * sun + weather + dice.gauss(0, 6), 2)
        load = round(0.6 + 0.3 * peak + dice.random() / 2 - 3 * sun * dice.random(), 3)
        when = str(datetime(2024, 1, 1) + timedelta(minutes=minute))
        ask = 7 if hour % 24 < 6 else 25
        db.execute("INSERT INTO grid VALUES (?, ?, ?, 0)", (when, price, price))
        db.execute("INSERT INTO home VALUES (?, 15, ?, ?)", (when, ask, load))


def through_sql(db: sqlite3.Connection, site: Site, minutes: int) -> Callable[[], float]:
    rules = f"'minutes', {minutes}, 'power', {site.power}, 'capacity', {site.capacity}"
    rules += f", 'efficiency', {EFFICIENCY}"
    rules += ", 'ask', ask, 'load', load" if site.table == "home" else ""
    rules += f", 'max_cycles', {site.max_cycles}" if site.max_cycles else ""
    query = f"SELECT max_profit(price, time, {rules}) FROM {site.table}"
    return lambda: float(db.execute(query).fetchone()[0])


def through_highs(db: sqlite3.Connection, site: Site, minutes: int) -> Callable[[], OptimizeResult]:
    """The variables are each row's charge, discharge, level, import, export, and binary.

    On the grid the binary picks charging or discharging, and in a home importing or exporting. The
    program minimises the bill with the battery.
    """
    price, ask, load = np.array(
        db.execute(f"SELECT price, ask, load FROM {site.table}").fetchall()
    ).T
    rows, most, load = len(price), site.power * minutes / 60, load * minutes / 60
    one, zeros = sparse.identity(rows, format="csr"), np.zeros(rows)
    is_home = site.table == "home"
    needs_binary = ask < price if is_home else price < 0
    some, big = one[needs_binary], most + abs(load)
    switch = some @ sparse.diags(big)

    def terms(**blocks: sparse.spmatrix) -> sparse.spmatrix:
        none = sparse.csr_matrix(next(iter(blocks.values())).shape)
        names = ("charge", "discharge", "level", "bought", "sold", "binary")
        return sparse.hstack([blocks.get(name, none) for name in names])

    into, out_of = ("bought", "sold") if is_home else ("charge", "discharge")
    constraints = [
        (terms(charge=-EFFICIENCY * one, discharge=one, level=one - sparse.eye(rows, k=-1)), 0, 0),
        (terms(charge=-one, discharge=one, bought=one, sold=-one), load, load),
        (terms(**{into: some}, binary=-switch), -np.inf, 0),
        (terms(**{out_of: some}, binary=switch), -np.inf, big[needs_binary]),
    ]
    if site.max_cycles:
        delivered = terms(discharge=sparse.csr_matrix(zeros + 1))
        constraints.append((delivered, 0, site.max_cycles * site.capacity))
    levels = np.append(zeros[1:] + site.capacity, 0)
    return functools.partial(
        milp,
        np.concatenate([zeros, zeros, zeros, ask, -price, zeros]),
        integrality=np.append(np.zeros(5 * rows), needs_binary),
        bounds=(0, np.concatenate([zeros + most, zeros + most, levels, big, big, needs_binary])),
        constraints=constraints,
        options={"time_limit": SECONDS},
    )


def timed(compute: Callable[[], object]) -> float:
    start = time.process_time()
    compute()
    return time.process_time() - start


def compare(db: sqlite3.Connection, site: Site, minutes: int) -> str:
    ours, theirs = through_sql(db, site, minutes), through_highs(db, site, minutes)
    idle = f"SELECT total(load * CASE WHEN load > 0 THEN ask ELSE price END) FROM {site.table}"
    bill = db.execute(idle).fetchone()[0] * minutes / 60 - ours()
    turns, results = [], []
    for _ in range(TURNS):
        our_time = statistics.median(timed(ours) for _ in range(OUR_RUNS))
        turns.append((our_time, timed(lambda: results.append(theirs()))))
        if not results[-1].success:
            break
    result, slack = results[-1], abs(bill) * (1e-4 if site.max_cycles else 1e-7)
    if result.x is not None and not result.mip_dual_bound - slack <= bill <= result.fun + slack:
        sys.exit(f"{site.name} left a bill of {bill}, and HiGHS {result.fun}")
    ratio = statistics.median(their_time / our_time for our_time, their_time in turns)
    our_ms, their_ms = (1000 * statistics.median(times) for times in zip(*turns))
    verdict = f"{'at least' if ratio >= site.target else 'MISSES'} {site.target}" * (minutes == 60)
    stopped = "" if result.success else ", and HiGHS was stopped"
    return f"{ratio:6.0f} x  {verdict:13}{our_ms:6.2f} ms / {their_ms:.0f} ms{stopped}"


def main() -> None:
    for minutes in (60, 15):
        db = sqlite3.connect(":memory:")
        db.enable_load_extension(True)
        db.load_extension(sys.argv[1])
        make_year(db, minutes)
        print(f"A year in rows of {minutes} minutes, against HiGHS in SciPy {scipy.__version__}")
        for site in SITES:
            print(f"  {site.name:28}{compare(db, site, minutes)}", flush=True)


if __name__ == "__main__":
    main()
