"""Numbers and times in text, against Python's own readers and against tables of spellings."""

import datetime
import random
import struct
from decimal import Decimal, localcontext

import pytest
from shell import quote

PRICES = {
    "0": "0",
    "$131.96": "131.96",
    "-$5": "-5",
    "$-5": "-5",
    "+5": "5",
    "5 €": "5",
    "£ .5": "0.5",
    "₹1,23,456.50": "123456.5",
    "US$ 7": "7",
    "R$ 1.234,50": "1234.5",
    "12,5 zł": "12.5",
    "100 USD": "100",
    "100円": "100",
    "1,234.5": "1234.5",
    "1,234,567": "1234567",
    "1.234.567": "1234567",
    "1 234,5": "1234.5",
    "\xa01\xa0234\u202f": "1234",
    "1\u202f234": "1234",
    "1'234.5": "1234.5",
    "－１，２３４．５": "-1234.5",
    "1\u2019234": "1234",
    "0,123": "0.123",
    "1234,567": "1234.567",
    "1,5E-3": "0.0015",
    "1e\u22122": "0.01",
    "\u22123.5": "-3.5",
    "\u20133": "-3",
    "(1,234.50)": "-1234.5",
    "($3)": "-3",
    "3.5-": "-3.5",
    "฿5": "5",
    "5元": "5",
    "\uffe55": "5",
    "13,-": "13.0",
    "Fr. 13.\u2013": "13.0",
    "-1.234,-- €": "-1234.0",
    **dict.fromkeys(["", "null", "NULL", "NA", "N/A", "n/a", "NaN", "#N/A", ".", "-"], "NULL"),
    **dict.fromkeys(["unavailable", "Unknown", "...", "…"], "NULL"),
}
NOT_PRICES = ["12abc", "1.38M", "7%", "1,23,4", "1,234 567.5", "12 34", "1.23.456", "--5", "(-5)"]
NOT_PRICES += [
    "(5",
    "5)",
    "$5€",
    "$",
    "5+",
    "inf",
    "1e999",
    "#REF!",
    "1,2.5",
    "2024-01-02",
    "1," * 2,
]

TIMES = {
    **dict.fromkeys(
        ["2024-01-31", "2024/1/31", "2024.01.31", "2024 01 31", "2024_01_31", "2024. 1. 31."]
        + ["2024年1月31日", "31/01/2024", "1/31/2024", "31.1.24", "1-31-24", "31 Jan 2024"]
        + ["Jan 31, 2024", "JANUARY 31st 2024", "31-Jan-24", "31JAN2024", "2024-Jan-31"]
        + ["Wed, 31 Jan 2024", "Jan. 31, 24", "2024-01-31 - 2024-02-29", "2024-01-31/2024-02-01"],
        "2024-01-31",
    ),
    **dict.fromkeys(
        ["2024-09", "Sept 2024", "2024 Sep", "9/2024", "2024-09 to 2024-10"], "2024-09-01"
    ),
    **dict.fromkeys(
        ["2024-01-31T21:05", "1/31/2024 9:05 PM", "31 Jan 2024, 9:05:00p.m.", "20240131 210500"]
        + ["20240131T2105", "2024-01-31_21:5", "2024-01-31 21:05:00.000Z", "2024-02-01 02:35+05:30"]
        + ["2024-01-31 16:05:00-0500", "2024-01-31 21:05 UTC", "2024-01-31 22:05:00 GMT+1"]
        + ["31.01.2024 21:05 - 31.01.2024 22:05", "2024-01-31 21:05 \u2013 22:05"]
        + ["2024-01-31 09:05:00 PM"],
        "2024-01-31 21:05:00",
    ),
    "2024-01-31 12:00 AM": "2024-01-31 00:00:00",
    "2024-01-31 12 pm": "2024-01-31 12:00:00",
    "2024-01-31 24:00": "2024-02-01 00:00:00",
    "2024-01-31 10:00:00.295000": "2024-01-31 10:00:00.295",
    "2024-01-31 00:00:00.000000001": "2024-01-31 00:00:00.000000001",
    "2400-02-29": "2400-02-29",
    "2024-01-31 10:00:00 UTC-2": "2024-01-31 12:00:00",
    "05/05/69": "1969-05-05",
    "05/05/68": "2068-05-05",
    **dict.fromkeys(
        ["2024M07", "2024m7", "2024-M07", "M07 2024", "2024Q3", "2024-Q3", "2024 q3", "Q3 2024"]
        + ["Jul-24", "2024Q3 - 2024Q4"],
        "2024-07-01",
    ),
    "20240102 170000123": "2024-01-02 17:00:00.123",
    "2020-03-13 08-PM": "2020-03-13 20:00:00",
    "2020-03-13 12-AM": "2020-03-13 00:00:00",
    "2024-01-31 04:00-05:00": "2024-01-31 09:00:00",
    "2024-01-31 09:30-05:00/10:30-05:00": "2024-01-31 14:30:00",
    "2024-01-31 9 AM-10 AM": "2024-01-31 09:00:00",
    "09:30-05:00": "14:30:00",
    "08:00-12:00": "08:00:00",
    "23:00-00:00": "23:00:00",
    "9:30": "09:30:00",
    "00:00-01:00": "00:00:00",
    "20240131": "20240131",
}
NOT_TIMES = [
    "soon",
    "31/31/2024",
    "30 Feb 2024",
    "2024-01/31",
    "1,2,2024",
    "1.2.3",
    "Jan 31",
    "Ja 2024",
]
NOT_TIMES += ["2024-01-31 13:00 PM", "2024-01-31 10", "2024-01-31 10:00 ET", "2024-01-31 - soon"]
NOT_TIMES += [
    "2024-01-31 10:00:00.",
    "2024-01-31 10:00:61",
    "2024-01-31 10:00+01:6",
    "2024-01T10:00",
]
NOT_TIMES += [
    "9999-12-31 23:00-02:00",
    "0000-01-01 00:00+01:00",
    "2024-00-10",
    "2024-01-00",
    "25:00",
]
NOT_TIMES += ["2024-01-31 10:00+01:60", "20240131 210500.", "2024-01-31 10:00:", "2024-01-31 10:"]
NOT_TIMES += ["2024M13", "2024M0", "2024M001", "2024Q5", "Q1", "Q1 24", "24Q1", "Jul-4", "10.1.5"]
NOT_TIMES += ["10:00 (CET", "10:00 cet", "10:00 Close", "10:00 VOLUME", "10:00 ()", "10:00+01 CET"]
NOT_TIMES += ["20240102 250000123", "20240102 17000012", "2020-03-13 13-PM"]


@pytest.mark.parametrize(("function", "table"), [("price", PRICES), ("time", TIMES)])
def test_spellings(expect, function, table):
    calls = [f"SELECT {quote(text)}, max_profit_parse_{function}({quote(text)});" for text in table]
    expect("\n".join(calls), *(f"{text}|{value}" for text, value in table.items()))


@pytest.mark.parametrize(("function", "texts"), [("price", NOT_PRICES), ("time", NOT_TIMES)])
def test_refusals(expect, function, texts):
    calls = [f"SELECT max_profit_parse_{function}({quote(text)});" for text in texts]
    expect("\n".join(calls), *(f"! cannot read the {function} '{text}'" for text in texts))


def hard_decimals(rng):
    """Short and long decimals, and those a hair to either side of a tie between two doubles."""
    for _ in range(600):
        digits = "".join(rng.choices("0123456789", k=rng.randint(2, 24)))
        point = rng.randrange(len(digits))
        yield f"{digits[:point]}.{digits[point:]}" + rng.choice(["", f"e{rng.randint(-330, 280)}"])
    with localcontext() as context:
        context.prec = 2000
        for _ in range(60):
            bits = rng.getrandbits(62)
            tie = (
                sum(Decimal(x) for x in struct.unpack("<2d", struct.pack("<2Q", bits, bits + 1)))
                / 2
            )
            yield from (f"{tie + tie * side * Decimal('1e-900'):e}" for side in (-1, 0, 1))
    yield from ["1e-99999999999999999999", "0." + "0" * 1000 + "1e1001"]


def test_reals_are_correctly_rounded(sql):
    """A summary stores its time's bits, which no shell could print in full."""
    texts = list(hard_decimals(random.Random(1)))
    got = sql("\n".join(f"SELECT hex(substr(max_profit_summary(0, '{t}'), 9, 8));" for t in texts))
    assert dict(zip(texts, got, strict=True)) == {
        t: struct.pack("<d", float(t)).hex().upper() for t in texts
    }


def test_calendar_and_offsets(expect):
    rng = random.Random(2)
    start = datetime.datetime(1, 1, 2, tzinfo=datetime.timezone.utc)
    instants = [start + datetime.timedelta(seconds=rng.randrange(315 * 10**9)) for _ in range(1500)]
    instants += [
        start.replace(year=y, month=3, day=1) for y in (1600, 1900, 2000, 2023, 2024, 2100)
    ]
    calls = []
    for instant in instants:
        zone = datetime.timezone(datetime.timedelta(minutes=15 * rng.randint(-48, 56)))
        calls.append(f"SELECT max_profit_parse_time('{instant.astimezone(zone).isoformat()}');")
    expect("\n".join(calls), *(instant.isoformat(" ")[:19] for instant in instants))
