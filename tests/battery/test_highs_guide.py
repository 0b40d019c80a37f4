"""The figures of docs/battery-guide.md against HiGHS, which gets the rows in the files' own order.

The year has both clock changes, and the program knows nothing of zones: a row's month is the one
that the file wrote.
"""

import csv

import numpy as np
import pytest
import shell
from scipy import sparse
from scipy.optimize import linprog

HOURS = 0.25


def best_cash(ways, capacity, efficiency):
    """Each way to spend a row is a pair of the power drawn and the cash for each hour, by row."""
    rows = len(ways[0][1])
    each = sparse.identity(rows)
    stored = [sparse.diags(np.minimum(draw, draw * efficiency) * np.ones(rows)) for draw, _ in ways]
    upper = np.full((len(ways) + 1) * rows, capacity, dtype=float)
    upper[-1] = 0
    result = linprog(
        -np.concatenate([*(cash for _, cash in ways), np.zeros(rows)]),
        A_ub=sparse.hstack([each] * len(ways) + [0 * each]),
        b_ub=np.full(rows, HOURS),
        A_eq=sparse.hstack([*stored, sparse.eye(rows, k=-1) - each]),
        b_eq=np.zeros(rows),
        bounds=np.column_stack([0 * upper, upper]),
        method="highs",
    )
    assert result.status == 0, result.message
    return -result.fun


def grid_revenue(prices, capacity):
    return best_cash([(10, -10 * prices), (-10, 10 * (prices - 5))], capacity, 0.88)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    shell.run(".read docs/examples/power_files.sql", folder)
    return folder


@pytest.fixture(scope="module")
def year(folder):
    """Each row's month and price."""
    _, *rows = csv.reader((folder / "power.csv").read_text().splitlines(), delimiter=";")
    starts = [start for start, _ in rows]
    assert starts.count("27.10.2024 02:15") == 2 and "31.03.2024 02:15" not in starts
    months = np.array([f"{start[6:10]}-{start[3:5]}" for start in starts])
    return months, np.array([float(price.replace(",", ".")) for _, price in rows])


def assert_in_guide(label, figure):
    guide = (shell.ROOT / "docs/battery-guide.md").read_text(encoding="utf-8")
    assert f"--> {label}|{round(figure)}.0" in guide


def test_from_a_file_to_each_local_month_in_three_statements(folder, year):
    lines = shell.run(
        """CREATE VIRTUAL TABLE prices USING max_profit_store;
        INSERT INTO prices(day, price)
        SELECT time, price FROM max_profit_csv(readfile('power.csv')) WHERE time_zone = 'Europe/Berlin';
        SELECT substr(max_profit_local_time(day, 'Europe/Berlin'), 1, 7) AS month,
               max_profit(price, day, 'power', 10, 'capacity', 20, 'efficiency', 0.88, 'fee', 5)
        FROM prices GROUP BY month;""",
        folder,
    )
    months, prices = year
    want = {month: grid_revenue(prices[months == month], 20) for month in set(months)}
    got = {month: float(revenue) for month, revenue in (line.split("|") for line in lines)}
    assert len(want) == 12 and got == pytest.approx(want, rel=1e-9)
    for month, revenue in want.items():
        assert_in_guide(month, revenue)


def test_the_chosen_grid_battery(year):
    assert_in_guide(3, grid_revenue(year[1], 30))


def test_the_chosen_home_battery(folder, year):
    meter = csv.DictReader((folder / "meter.csv").read_text().splitlines())
    load = np.array([float(row["Used"]) - float(row["Solar"]) for row in meter])

    def bill(power):
        return np.where(power > 0, power * (year[1] / 1000 + 0.22), np.maximum(power, -4) * 0.08)

    least = np.clip(-4 - load, -5, 0)
    draws = [least, np.clip(-load, least, 5), np.clip(-4 - load, 0, 5), 5]
    assert_in_guide(
        10, best_cash([(draw, bill(load) - bill(load + draw)) for draw in draws], 10, 0.9)
    )
