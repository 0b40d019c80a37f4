"""`make demo`, with and without a file."""

import os
import subprocess
import xml.etree.ElementTree as ET

import pytest
import shell
from shell import ROOT


@pytest.fixture
def demo(tmp_path):
    """Runs the real target in a scratch tree, on the library under test."""

    def demo(*variables):
        shell.lay_out(tmp_path)
        for name in ("Makefile", "ext"):
            if not (tmp_path / name).exists():
                (tmp_path / name).symlink_to(ROOT / name)
        wrapper = tmp_path / "sqlite3"
        preload = os.environ.get("SHELL_PRELOAD", "")
        wrapper.write_text(f'#!/bin/sh\nLD_PRELOAD="{preload}" exec "{shell.SQLITE}" "$@"\n')
        wrapper.chmod(0o755)
        built = f"build/{shell.LIBRARY.name}"
        done = subprocess.run(
            ["make", "-s", "-o", built, "demo", "BUILD=build", f"SQLITE={wrapper}", *variables],
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
            check=False,
        )
        return done.returncode, done.stdout + done.stderr

    return demo


def test_tour(demo, tmp_path):
    code, output = demo()
    rows = [line.split() for line in output.splitlines()]
    assert code == 0, output
    assert [row[-1] for row in rows if row and row[0].endswith(",")] == list("740434")
    assert [row[0] for row in rows if row and row[0].isupper() and len(row[0]) == 4] == [
        "WILD",
        "BUSY",
        "CALM",
    ]
    assert (tmp_path / "build/demo.svg").read_text() == (ROOT / "docs/chart.svg").read_text()


def test_file_with_an_awkward_path(demo, tmp_path):
    name = """it's "my" $(shell touch hit) `touch hit`; <prices> #1.csv"""
    (tmp_path / name).write_text(
        "Symbol,Date,Close,It's\nA,2024-01-02,1,1\nA,2024-01-03,1,5\nB,2024-01-03,1,3\nB,2024-01-02,1,9\n"
    )
    code, output = demo(f"CSV={name}", "PRICE=it's")
    assert code == 0, output
    for line in [
        "Price column: it's",
        "Time column:  Date",
        "A: 2 rows from 2024-01-02 to 2024-01-03\nProfit: 4\n",
        "buy 2024-01-02 at 1, sell 2024-01-03 at 5: 4",
        "B: 2 rows from 2024-01-02 to 2024-01-03\nProfit: 0\n",
    ]:
        assert line in output
    assert ET.parse(tmp_path / "build/demo.svg").getroot()[0].text == f"A in {name}"
    assert not (tmp_path / "hit").exists()


def test_errors_name_the_way_out(demo, tmp_path):
    code, output = demo("CSV=nowhere.csv")
    assert code != 0 and "Cannot read the file nowhere.csv" in output
    (tmp_path / "open.csv").write_text("01/02/2024,1\n02/01/2024,3\n")
    code, output = demo("CSV=open.csv")
    assert code != 0 and "'dmy' or 'mdy'" in output and "DATE_ORDER=" in output
    code, output = demo("CSV=open.csv", "DATE_ORDER=mdy")
    assert code == 0 and "Profit: 2\n" in output
