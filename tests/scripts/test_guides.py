"""The guides' charts and files. tests/battery/test_highs_guide.py checks the battery's figures."""

import csv
import math
import re
import statistics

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
def test_the_chart_and_the_sample_of_the_file_are_current(name, file, tmp_path):
    text = run_guide(name, tmp_path)
    assert (tmp_path / f"{name}.svg").read_text() == (ROOT / f"docs/{name}.svg").read_text()
    assert (tmp_path / file).read_text().startswith(re.search(r"(?s)```text\n(.*?)```", text)[1])


def best(closes, held):
    """The profit at 0.1% a side. A position of None is free."""
    flat, holding = 0, -math.inf
    for close, position in zip(closes, [*held[:-1], 0]):
        flat, holding = max(flat, holding + close * 0.999), max(holding, flat - close * 1.001)
        flat, holding = (
            (-math.inf if position == 1 else flat),
            (-math.inf if position == 0 else holding),
        )
    return flat


def test_the_scores_of_the_stock_guide(tmp_path):
    text = run_guide("stock-guide", tmp_path)
    history = {}
    for name in ("stocks.csv", "latest.csv"):
        for bar in csv.DictReader((tmp_path / name).read_text().splitlines()):
            history.setdefault(bar["Symbol"], {})[bar["Date"]] = float(bar["Close"])
    assert len(history) == 3
    for symbol, days in history.items():
        closes = list(days.values())
        so_far = [closes[: n + 1] for n in range(len(closes))]
        crossed = [statistics.fmean(past[-10:]) > statistics.fmean(past[-30:]) for past in so_far]
        scores = [best(closes, held) for held in (crossed, [1] * len(closes), [None] * len(closes))]
        assert f"--> {symbol}|" + "".join(f"{round(score, 2)}|" for score in scores) in text
