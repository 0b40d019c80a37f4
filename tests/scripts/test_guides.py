"""What the docs show of their files and charts, against the files themselves.

tests/install/test_stock_guide.py and tests/battery/test_highs_guide.py check the guides' figures.
"""

import csv
import re
import statistics
import xml.etree.ElementTree as ET

import pytest
import shell
from shell import ROOT


def run_guide(name, folder):
    """Runs it as far as its chart, and gives its text."""
    page = ROOT / "docs" / f"{name}.md"
    cases = shell.cases_in(page)
    chart = next(i for i, case in enumerate(cases) if f".once {name}.svg" in case.script)
    shell.run_cases(cases[: chart + 1], folder)
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "file"), [("battery-guide", "power.csv"), ("stock-guide", "stocks.csv")]
)
def test_the_sample_is_the_start_of_the_file(name, file, tmp_path):
    text = run_guide(name, tmp_path)
    assert (tmp_path / file).read_text().startswith(re.search(r"(?s)```text\n(.*?)```", text)[1])


def test_the_stock_guide_pictures_its_prices_and_their_equity(tmp_path):
    run_guide("stock-guide", tmp_path)
    files = [(tmp_path / name).read_text().splitlines() for name in ("stocks.csv", "latest.csv")]
    bars = [bar for lines in files for bar in csv.DictReader(lines) if bar["Symbol"] == "BOLT"]
    closes = list({bar["Date"]: float(bar["Close"]) for bar in bars}.values())
    cash, shares, money = 100, 0, []
    for n, close in enumerate(closes, 1):
        held = n >= 50 and close > statistics.fmean(closes[n - 50 : n])
        if held and cash:
            cash, shares = 0, cash / (close * 1.001)
        elif not held and shares:
            cash, shares = shares * close * 0.999, 0
        money.append(cash + shares * close * 0.999)

    picture = ROOT / "docs/stock-guide.svg"
    assert f"Total profit {money[-1] - 100:.3g} from" in picture.read_text()
    lines = ET.parse(picture).findall("{*}polyline")
    for line, values in zip(lines, (closes, money), strict=True):
        heights = [-float(point.split(",")[1]) for point in line.get("points").split()]
        assert statistics.correlation(heights, values) > 0.99999


@pytest.mark.parametrize("lost", ["time >= '2024-12-01 10:00'", "time = '2024-12-01 10:30'"])
def test_a_meter_row_that_the_prices_do_not_cover_is_an_error(lost, tmp_path):
    cases = shell.cases_in(ROOT / "docs/battery-guide.md")
    cases = [case for case in cases if "'power', 10" not in case.script]
    home = next(case for case in cases if "CREATE TABLE home" in case.script)
    home.script = f"DELETE FROM prices WHERE {lost};\n{home.script}"
    savings, bills = shell.run_cases(cases, tmp_path)[-2:]
    for [line] in (savings, bills):
        assert re.match(r"! .*'2024-12-01 10:00.*", line) and "price" in line
