"""Generated files on a zone's clock, held to Python's zoneinfo, and their way into a store."""

import datetime
import itertools
import random
from zoneinfo import ZoneInfo

import pytest
import shell

UTC = datetime.timezone.utc
# Each has a moment at which its clocks go back, and one at which they go forward.
CHANGES = {
    "Europe/Berlin": ["2024-10-27 01:00", "2024-03-31 01:00"],
    "America/New_York": ["2024-11-03 06:00", "2024-03-10 07:00"],
    "America/Santiago": ["2024-04-07 03:00", "2024-09-08 04:00"],
    "Australia/Adelaide": ["2024-04-06 16:30", "2024-10-05 16:30"],
    "Australia/Lord_Howe": ["2024-04-06 15:00", "2024-10-05 15:30"],
    "Africa/Cairo": ["2024-10-31 21:00", "2024-04-25 22:00"],
}


def instants(around, minutes, count):
    middle = datetime.datetime.fromisoformat(around).replace(tzinfo=UTC)
    return [middle + datetime.timedelta(minutes=minutes * n) for n in range(-count, count)]


def random_file(rng):
    """Its lines, its zone, and the rows that it must give."""
    zone = rng.choice(list(CHANGES))
    minutes = rng.choice([5, 15, 30])
    times = [time for change in CHANGES[zone] for time in instants(change, minutes, 30)]
    rows = [
        (symbol, time, time.astimezone(ZoneInfo(zone)), rng.randrange(100))
        for symbol, time in itertools.product("AB", sorted(times))
    ]
    want = [f"{symbol}|{time:%F %T}|{local:%F %T}|{price}|0" for symbol, time, local, price in rows]
    if rng.random() < 0.5:
        rows.sort(key=lambda row: row[2].replace(tzinfo=None) if minutes == 30 else row[1])
    if rng.random() < 0.5:
        rows.reverse()
    marks = rng.choice([[""], ["", "", "%z"], ["", " (%Z)"]])
    if not rows[0][2].tzname().isalpha():  # such as -03
        marks = [mark for mark in marks if "Z" not in mark]
    lines = [
        f"{local:%d.%m.%Y %H:%M{rng.choice(marks)}},{symbol},{price}"
        for symbol, _, local, price in rows
    ]
    return ["Time,Symbol,Price", *lines], zone, want


def test_generated_files_around_clock_changes(tmp_path):
    files = [random_file(random.Random(seed)) for seed in range(120)]
    cases = []
    for n, (lines, zone, _) in enumerate(files):
        (tmp_path / f"{n}.csv").write_text("\n".join(lines))
        source = (
            f"max_profit_csv(readfile('{n}.csv'), NULL, NULL, 'dmy', NULL, NULL, NULL, '{zone}')"
        )
        cases.append(
            shell.Case(0, f"SELECT symbol, time, local_time, price, tiebreak FROM {source};")
        )
    for n, got in enumerate(shell.run_cases(cases, tmp_path)):
        assert got == files[n][2], tmp_path / f"{n}.csv"


def read_night(tmp_path, header, lines):
    (tmp_path / "night.csv").write_text("\n".join([header, *lines]))
    sql = "SELECT symbol, time, price FROM max_profit_csv(readfile('night.csv'))"
    sql += " WHERE time_zone = 'Europe/Berlin'"
    sql += " AND price_column = '*';" if header == "Time,A,B" else ";"
    return shell.run_cases([shell.Case(0, sql)], tmp_path)[0]


@pytest.mark.parametrize("minutes", [15, 60])
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("mark", ["", " (%Z)"])
@pytest.mark.parametrize("header", ["Time,Price", "Time,A,B", "Time,Open,High,Low,Close"])
def test_a_first_run_without_prices_still_counts(tmp_path, minutes, step, mark, header):
    lines, first, second = [], [], []
    for n, time in enumerate(instants("2024-10-27 01:00", minutes, 8), 1):
        local = time.astimezone(ZoneInfo("Europe/Berlin"))
        is_gap = local.hour == 2 and not local.fold
        cells = {"Time,Price": [""], "Time,A,B": ["", n]}.get(header, [0] * 4)
        cells = cells if is_gap else [n] * len(cells)
        lines.append(",".join([f"{local:%F %H:%M{mark * is_gap}}", *map(str, cells)]))
        first += [] if is_gap else [f"{time:%F %T}|{n}"]
        second.append(f"B|{time:%F %T}|{n}")
    want = [f"A|{row}" for row in first] + second
    if header != "Time,A,B":
        want = [f"NULL|{row}" for row in first]
    assert read_night(tmp_path, header, lines[::step]) == want


@pytest.mark.parametrize("start, end", [(0, 40), (16, 21)])
def test_a_repeated_hour_does_not_hide_the_symbols(tmp_path, start, end):
    times = instants("2024-10-27 01:00", 15, 20)[start:end]
    if start:  # the first run alone, and a time before it
        times = [time - datetime.timedelta(minutes=15) for time in times]
    rows = list(enumerate(itertools.product(times, ["North", "South"])))
    lines = [
        f"{time.astimezone(ZoneInfo('Europe/Berlin')):%F %H:%M},{name},{n}"
        for n, (time, name) in rows
    ]
    want = sorted(f"{name}|{time:%F %T}|{n}" for n, (time, name) in rows)
    assert read_night(tmp_path, "Time,Gebiet,Price", lines) == want


@pytest.mark.parametrize("minutes, count", [(60, 3), (15, 6)])
@pytest.mark.parametrize("zone", ["NULL", "'Europe/Berlin'"])
def test_both_runs_of_an_hour_do_not_hide_the_symbols(tmp_path, expect, minutes, count, zone):
    times = instants("2024-10-27 01:00", minutes, count)
    lines = [
        f"{time.astimezone(ZoneInfo('Europe/Berlin')):%F %H:%M},{name},{base + n}"
        for n, time in enumerate(times)
        for name, base in [("North", 0), ("South", 100)]
    ]
    (tmp_path / "night.csv").write_text("\n".join(["Time,Gebiet,Price", *lines]))
    expect(
        f"""SELECT symbol, max_profit(price, seq)
        FROM max_profit_csv(readfile('night.csv'), NULL, NULL, NULL, NULL, NULL, NULL, {zone})
        GROUP BY symbol;""",
        f"North|{len(times) - 1}",
        f"South|{len(times) - 1}",
    )


def test_quarter_hours_keep_their_order_in_a_store(tmp_path, expect):
    rng = random.Random(1)
    times = instants("2024-10-27 01:00", 15, 24)
    prices = [rng.randrange(100) for _ in times]
    lines = [
        f"{time.astimezone(ZoneInfo('Europe/Berlin')):%d.%m.%Y %H:%M},{price}"
        for time, price in zip(times, prices, strict=True)
    ]
    (tmp_path / "night.csv").write_text("\n".join(["Time,Price", *lines]))
    rises = sum(max(after - before, 0) for before, after in itertools.pairwise(prices))
    load = "INSERT INTO power(symbol, day, tiebreak, price) SELECT 'DE', time, tiebreak, price"
    load += " FROM max_profit_csv(readfile('night.csv'))"
    expect(
        f"""CREATE VIRTUAL TABLE power USING max_profit_store;
        {load};
        {load} WHERE time_zone = 'Europe/Berlin';
        SELECT count(*), max_profit(price) FROM power;
        -- This battery fills or empties in one row, so it earns each rise too.
        SELECT max_profit(price, day, 'power', 4, 'capacity', 1, 'minutes', 15) = {rises} FROM power;""",
        "! the clock goes back to '2024-10-27 02:00:00' ... time_zone",
        f"48|{rises}",
        "1",
    )


def test_a_reload_that_fails_keeps_the_old_rows(tmp_path, expect):
    (tmp_path / "spring.csv").write_text("Time,Price\n2024-03-31 01:30,5\n2024-03-31 02:30,8")
    load = "INSERT INTO power SELECT 'DE', time, price FROM max_profit_csv(readfile('spring.csv'))"
    expect(
        f"""CREATE VIRTUAL TABLE power USING max_profit_store;
        {load};
        BEGIN;
        DELETE FROM power;
        {load} WHERE time_zone = 'Europe/Berlin';
        ROLLBACK;
        SELECT day, price FROM power;
        BEGIN;
        DELETE FROM power;
        {load} WHERE time_zone = '+01:00';
        COMMIT;
        SELECT day, price FROM power;""",
        "! line 3: ... never happened ... pass their offset as time_zone",
        "2024-03-31 01:30:00|5",
        "2024-03-31 02:30:00|8",
        "2024-03-31 00:30:00|5",
        "2024-03-31 01:30:00|8",
    )
