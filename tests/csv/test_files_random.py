"""A random table, written in a random dialect, gives its own rows or a refusal that is justified."""

import contextlib
import csv
import datetime
import io
import itertools
import json
import random
from dataclasses import dataclass

import shell

TABLES = 600
SYMBOLS = ["ACME", "BOLT.L", "Škoda", "north hub", 'The "Œ" Co', "a,b;c", "#7", "LOW", "X|Y"]
SYMBOL_NAMES = ["Symbol", "ticker", "entity_id", "Node", "Bidding Zone", "Location ID"]
DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%y", "%b %d, %Y", "%d-%b-%y"]
OTHER_ORDERS = {
    "%d.%m.%Y": ["%m.%d.%Y"],
    "%m/%d/%Y": ["%d/%m/%Y"],
    "%d/%m/%y": ["%m/%d/%y"],
    "%y/%m/%d": ["%d/%m/%y"],
}
ORDERS = {"%d.%m.%Y": "dmy", "%m/%d/%Y": "mdy", "%d/%m/%y": "dmy", "%y/%m/%d": "ymd"}
CLOCKS = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%H:%M:%S+00:00", "%H:%M-00:00"]
MISSING = ["", "NA", "null", "#N/A", "-", "…", "unavailable"]
STEPS = {"days": 86400, "clock": 1500, "clock apart": 1500, "AM and PM": 1500, "hours": 3600}


@dataclass
class Table:
    """Prices are in cents, and None where they are missing."""

    form: str
    times: list[datetime.datetime]
    prices: dict[str, list[int | None]]
    date_format: str = ""


def random_table(rng):
    form = rng.choice([*STEPS, "epoch"])
    step = STEPS.get(form, 60)
    start = datetime.datetime(2024, 5, 1) + datetime.timedelta(days=rng.randrange(90))
    steps = itertools.accumulate(rng.choices([1, 1, 1, 3], k=rng.choice([3, 8, 30])))
    times = [start + datetime.timedelta(seconds=step * n) for n in steps]
    low, high = rng.choice([(1, 999), (-9999, 9999), (50_000, 300_000)])
    prices = {
        symbol: [None if 0 < n < len(times) - 1 and rng.random() < 0.1 else rng.randint(low, high) for n in range(len(times))]
        for symbol in rng.sample(SYMBOLS, rng.choice([1, 2, 4]))
    }  # fmt: skip
    return Table(form, times, prices)


def time_columns(rng, table):
    """Their names, and a function from a time to its cells."""
    # Nothing can show that the year comes first in a file of one date, such as 24/05/17.
    dates = DATES + ["%y/%m/%d"] * (table.times[0].date() < table.times[-1].date())
    date, clock = rng.choice(dates), rng.choice(CLOCKS)
    table.date_format = "" if table.form == "epoch" else date
    return {
        "days": (["Date"], lambda t: [f"{t:{date}}"]),
        "clock": (["Timestamp"], lambda t: [f"{t:{date} {clock}}"]),
        "clock apart": (["Date", "Time"], lambda t: [f"{t:{date}}", f"{t:{clock}}"]),
        "AM and PM": (["Date", "Time", "Half"], lambda t: f"{t:{date}|%I:%M|%p}".split("|")),
        "hours": (["Date", "Hour Ending"], lambda t: [f"{t:{date}}", t.hour + 1]),
        "epoch": (["time"], lambda t: [epoch(t)]),
    }[table.form]


def epoch(time):
    return (time - datetime.datetime(1970, 1, 1)) // datetime.timedelta(milliseconds=1)


def price_writer(rng):
    marks = rng.choice([("", "."), ("", "."), (",", "."), (".", ","), ("", ","), (" ", ",")])
    dress, missing = rng.choice(["{}", "{}", "${}", "{} €"]), rng.choice(MISSING)
    swap = str.maketrans(dict(zip(",.", marks, strict=True)))
    return lambda cents: (
        missing if cents is None else dress.format(f"{cents / 100:,.2f}".translate(swap))
    )


def volume(cents):
    return abs(cents or 0) % 997


def long_rows(rng, table, time_names, when, price):
    names = [
        *time_names,
        rng.choice(SYMBOL_NAMES),
        rng.choice(["Close", "Price"]),
        "Volume",
        "Unit",
    ]
    keys = list(itertools.product(table.prices, range(len(table.times))))
    if rng.random() < 0.5:
        keys.sort(key=lambda key: key[1])
    rows = [
        [*when(table.times[n]), symbol, price(cents), volume(cents), "EUR"]
        for symbol, n in keys
        for cents in [table.prices[symbol][n]]
    ]
    order = rng.sample(range(len(names)), len(names))
    return [[names[i] for i in order]], [[row[i] for i in order] for row in rows]


def wide_rows(rng, table, time_names, when, price, with_fields):
    fields = {"Close": price, "Volume": volume} if with_fields else {"Close": price}
    columns = list(itertools.product(fields, table.prices))
    field_row, symbol_row = map(list, zip(*columns, strict=True))
    header = [time_names + symbol_row]
    if with_fields:
        header = [time_names + field_row, [""] * len(time_names) + symbol_row]
        rng.shuffle(header)
    rows = [
        [*when(time), *(fields[field](table.prices[symbol][n]) for field, symbol in columns)]
        for n, time in enumerate(table.times)
    ]
    return header, rows


def save(rng, header, rows):
    rng.choice([list, list.reverse, rng.shuffle])(rows)
    above = rng.choice([[], [], [["Prices"], []], [["# exported daily"]]])
    below = rng.choice([[], [], [[], ["Note:", "provisional"]], [["Source: an exchange"]]])
    out = io.StringIO()
    csv.writer(
        out,
        delimiter=rng.choice(",;\t|"),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
    ).writerows([*above, *header, *rows, *below])
    return out.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def has_open_dates(table):
    """Whether Python reads every date in another order too, and some of them as other dates."""
    written = [f"{time:{table.date_format}}" for time in table.times]
    for other in OTHER_ORDERS.get(table.date_format, []):
        with contextlib.suppress(ValueError):
            dates = [datetime.datetime.strptime(text, other).date() for text in written]
            if dates != [time.date() for time in table.times]:
                return True
    return False


def random_file(rng):
    """Its bytes, its price_column, its rows as (symbol, time, cents, volume), and its table."""
    table = random_table(rng)
    shape = rng.choice(["long", "long", "wide", "tickers"])
    parts = (rng, table, *time_columns(rng, table), price_writer(rng))
    header, rows = long_rows(*parts) if shape == "long" else wide_rows(*parts, shape == "tickers")
    is_named = len(table.prices) > 1 or shape == "wide" or {"Symbol", "ticker"} & {*header[0]}
    # Without a heading, one name in a header is a ticker only if it looks like one.
    is_named = is_named or (shape == "tickers" and {"ACME", "BOLT.L", "LOW"} & {*table.prices})
    shown = {"epoch": epoch, "days": "{:%F}".format, "hours": "{:%F}".format}.get(table.form, str)
    expected = [
        [
            symbol if is_named else None,
            shown(time),
            cents,
            None if shape == "wide" else volume(cents),
        ]
        for symbol in sorted(table.prices, key=str.encode)
        for time, cents in zip(table.times, table.prices[symbol], strict=True)
        if cents is not None
    ]
    return save(rng, header, rows), "'*'" if shape == "wide" else "NULL", expected, table


def test_same_rows_or_a_refusal_of_open_dates(tmp_path):
    files = [random_file(random.Random(seed)) for seed in range(TABLES)]
    row = "symbol, time, CAST(round(price * 100) AS INTEGER), json_extract(cells, '$.Volume')"
    cases = []
    for n, (data, price_column, _, table) in enumerate(files):
        (tmp_path / f"{n}.csv").write_bytes(data)
        for order in [None, ORDERS.get(table.date_format)]:
            arguments = f"{price_column}, NULL, {shell.quote(order) if order else 'NULL'}"
            source = f"max_profit_csv(readfile('{n}.csv'), {arguments})"
            cases.append(shell.Case(0, f"SELECT json_array({row}) FROM {source};"))
    outcomes = shell.run_cases(cases, tmp_path)
    for n, (_, _, expected, table) in enumerate(files):
        unaided, with_order = outcomes[2 * n : 2 * n + 2]
        path = tmp_path / f"{n}.csv"
        assert [json.loads(line) for line in with_order] == expected, path
        if has_open_dates(table):
            assert len(unaided) == 1 and "as date_order" in unaided[0], path
        else:
            assert unaided == with_order, path
