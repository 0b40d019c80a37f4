"""`make demo`, with and without a file."""

import os
import re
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
            check=False,
        )
        return done.returncode, (done.stdout + done.stderr).decode()

    return demo


def test_tour(demo, tmp_path):
    code, output = demo()
    rows = [line.split() for line in output.splitlines()]
    assert code == 0, output
    assert [row[-1] for row in rows if row and row[0].endswith(",")] == list("740434")
    symbols = [row for row in rows if row and row[0].isupper() and len(row[0]) == 4]
    assert [row[0] for row in symbols] == ["WILD", "BUSY", "CALM"] * 2
    assert all(int(trades) > 10 and 0 < int(share[:-1]) < 100 for _, trades, share in symbols[3:])
    assert ET.parse(tmp_path / "build/demo.svg").getroot()[0].text.startswith("Generated prices")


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


def test_each_series_is_reported(demo, tmp_path):
    (tmp_path / "wide.csv").write_text("Date,Gold,Tin\n2024-01-02,1,5\n2024-01-03,3,9\n")
    code, output = demo("CSV=wide.csv", "PRICE=*")
    assert code == 0, output
    assert re.findall(r"(\w+): 2 rows .*\nProfit: (.*)", output) == [("Tin", "4"), ("Gold", "2")]

    rows = ["1,x,p,1,2", "1,x,q,1,1", "1,y,p,1,1", "2,x,p,5,6", "2,x,q,5,5", "2,y,p,9,9"]
    (tmp_path / "long.csv").write_text("\n".join(["t,Desk,Book,Price,Pay", *rows]))
    code, output = demo("CSV=long.csv")
    assert code != 0 and "'Desk'" in output and "SYMBOL_COLUMN=" in output
    code, output = demo("CSV=long.csv", "SYMBOL_COLUMN=book", "ASK_COLUMN=5")
    assert code == 0 and "Symbol column: book\nAsk column:   5\n" in output
    assert "q: 2 rows from 1 to 2\nProfit: 4 (4 when buying at the ask)" in output


def test_the_share_of_ten_trades(demo, tmp_path):
    """A has the rises 1 to 12, each from 0, so the best ten miss 1 and 2. B has only ten."""
    rows = [
        f"{symbol},{2 * rise + top},{rise * top}"
        for symbol, count in [("A", 12), ("B", 10)]
        for rise in range(1, count + 1)
        for top in (0, 1)
    ]
    (tmp_path / "rises.csv").write_text("\n".join(["Symbol,t,Price", *rows]))
    code, output = demo("CSV=rises.csv")
    assert code == 0, output
    assert "Profit: 78\nWith at most ten trades: 75, or 96.2% of the profit\n" in output
    assert "Profit: 55\nBest trades:" in output


def test_daily_bars_show_their_own_dates(demo, tmp_path):
    rows = [f"2024-02-0{day} 00:00:00+09:00,{day}" for day in (1, 2, 5)]
    (tmp_path / "tokyo.csv").write_text("\n".join(["Date,Close", *rows]))
    code, output = demo("CSV=tokyo.csv")
    assert code == 0 and "3 rows from 2024-02-01 to 2024-02-05\n" in output, output
    assert "buy 2024-02-01 at 1, sell 2024-02-05 at 5: 4" in output
    assert "01-31" not in (tmp_path / "build/demo.svg").read_text()


def test_a_zone_tells_the_runs_of_an_hour_apart(demo, tmp_path):
    times = ["02:00 (CEST)", "02:30", "02:00", "02:30"]
    rows = [f"27.10.2024 {time},{price}" for price, time in enumerate(times)]
    (tmp_path / "night.csv").write_text("\n".join(["Time,Price", *rows]))
    code, output = demo("CSV=night.csv")
    assert code != 0 and "CEST" in output and "TIME_ZONE=" in output
    code, output = demo("CSV=night.csv", "TIME_ZONE=Europe/Berlin")
    assert code == 0 and "Time zone:    Europe/Berlin\n" in output, output
    assert "4 rows from 2024-10-27 02:00:00 to 2024-10-27 02:30:00\nProfit: 3\n" in output


def test_control_characters_do_not_reach_the_terminal(demo, tmp_path):
    raw, shown = "é\x1b[2J\x07\x9b\x7f\r\n\tz", "é\ufffd[2J" + "\ufffd" * 6 + "z"
    names = ",".join(f'"{name} {raw}"' for name in ["Date", "Symbol", "Close", "Ask"])
    text = f'{names}\n2024-01-02,"{raw}",1,2\n2024-01-03,"{raw}",3,4\n2024-01-02,a\0b,1,1\n'
    (tmp_path / raw).write_bytes(("A title of some length\n" * 30 + text).encode())
    (tmp_path / "bad").write_bytes(
        (tmp_path / raw).read_bytes() + f'2024-01-04,a,"{raw}",1'.encode()
    )
    for variables, lines in [
        ([f"CSV={raw}"], [f"File:         {shown}", f"Close {shown}", f"\n{shown}: 2 rows", "a: 1 row from"]),
        ([f"CSV={raw}", f"PRICE=close {raw}"], [f"Price column: close {shown}"]),
        ([f"CSV={raw}", f"PRICE={raw}"], [f"price_column '{shown}'", f"('Ask {shown}')"]),
        (["CSV=bad"], [f"cannot read the price '{shown}'"]),
        ([f"CSV=no {raw}" + os.fsdecode(b"\x9b")], [f"Cannot read the file no {shown}\ufffd;"]),
    ]:  # fmt: skip
        _, output = demo(*variables)
        assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", output), ascii(output)
        assert all(line in output for line in lines), output
