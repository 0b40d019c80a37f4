"""The figures of docs/battery-guide.md against HiGHS, which gets the rows in the files' own order.

The year has both clock changes, and the program knows nothing of zones: a row's month is the one
that the file wrote.
"""

import csv
import math
import statistics

import pytest
import shell
from test_highs import Battery, Row, most_cash


def grid_revenue(prices, capacity):
    rows = [Row(price, price, 10, 10, 15, 0, math.inf) for price in prices]
    return most_cash(Battery(rows, {"capacity": capacity, "efficiency": 0.88, "fee": 5}))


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
    return [(f"{start[6:10]}-{start[3:5]}", float(text.replace(",", "."))) for start, text in rows]


def bills_in_guide(kw, kwh):
    """Without curtailing, and with it."""
    guide = (shell.ROOT / "docs/battery-guide.md").read_text(encoding="utf-8")
    return [float(bill) for bill in guide.split(f"--> {kw}|{kwh}|")[1].split("|")[:2]]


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
    months = {month for month, _ in year}
    want = {month: grid_revenue([p for m, p in year if m == month], 20) for month in months}
    got = {month: float(revenue) for month, revenue in (line.split("|") for line in lines)}
    assert len(want) == 12 and got == pytest.approx(want, rel=1e-9)


def home_rows(folder, year, limit_at_negative_prices):
    for hour, line in enumerate(csv.DictReader((folder / "meter.csv").read_text().splitlines())):
        price = statistics.fmean(price for _, price in year[4 * hour : 4 * hour + 4]) / 1000
        load = float(line["Used"]) - float(line["Solar"])
        yield Row(price, price + 0.22, 5, 5, 60, load, limit_at_negative_prices if price < 0 else 4)


def bill_of(rows):
    return sum(
        row.load * row.ask if row.load > 0 else max(row.load, -row.export_limit) * row.price
        for row in rows
    )


def test_the_bills_of_the_home(folder, year):
    """HiGHS takes minutes over the year with a battery that does not curtail, so that is left out."""
    rows = list(home_rows(folder, year, 0))
    assert bills_in_guide(0, 1) == [
        round(bill_of(home_rows(folder, year, 4))),
        round(bill_of(rows)),
    ]
    saving = most_cash(Battery(rows, {"capacity": 10, "efficiency": 0.9}))
    assert bills_in_guide(5, 10)[1] == round(bill_of(rows) - saving)
