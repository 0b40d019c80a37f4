"""Each error of max_profit_csv, and each fix that it advises, followed to the right rows.

A case is a file, with ~ for a line end; the conditions on it; the start of the error; and its fixes.
A fix edits the file, or changes the conditions or what is selected, and has the rows that result.
"""

import gzip
from dataclasses import dataclass

import pytest

PRICES = "ifnull(symbol, '') || price"


@dataclass
class Fix:
    rows: str
    edit: tuple = ()
    where: str | None = None
    select: str | None = None


def edited(old, new, rows):
    return Fix(rows, edit=(old, new))


def passing(where, rows):
    return Fix(rows, where=where)


GOOD = "Date,Close~2024-01-02,1~2024-01-03,2"
PACKED = gzip.compress(GOOD.encode(), mtime=0).decode("latin-1")
WIDEST = "1" + ",5" * 100_000
TWO = "Date,Gold,Tin~2024-01-02,1,2"
GRID = "Date,Desk,Book,Close~2024-01-02,x,p,1~2024-01-02,x,q,2~2024-01-02,y,p,3~2024-01-02,y,q,4~2024-01-03,x,p,5~2024-01-03,x,q,6~2024-01-03,y,p,7~2024-01-03,y,q,8"
LONG_AND_WIDE = "Date,Symbol,Open,Close~2024-01-02,A,1,2~2024-01-02,B,3,4~2024-01-03,A,5,6~2024-01-03,B,7,8"  # fmt: skip
NIGHT = "Time,Price~2024-10-27 02:00,1~2024-10-27 02:30,2~2024-10-27 02:00,3"
BERLIN = "time_zone = 'Europe/Berlin'"

CASES = {
    "EMPTY_FILE": ("~", "1", "the file is empty", [edited("~", GOOD, "1 2")]),
    "BINARY_FILE": (PACKED, "1", "the file is not text", [edited(PACKED, GOOD, "1 2")]),
    "NOT_UTF8": ("t,symbol,price~1,É,5", "1", "line 2: the cell", [edited("É", "É".encode().decode("latin-1"), "É5")]),
    "SPLIT": ("Date,Close,Adj Close~2024-01-02,20,10~2024-01-03,11,11", "1", "line 3: the ratio of 'Close' to 'Adj Close'", [passing("price_column = 'Adj Close'", "10 11"), passing("price_column = 'Close'", "20 11")]),
    "TWO_SPELLINGS": ("t,symbol,price~1,abc,1~2,ABC,2", "1", "the symbols 'abc' and 'ABC' may be one", [edited("abc", "ABC", "ABC1 ABC2"), passing("symbol_column = 2", "ABC2 abc1")]),
    "UNCLOSED_QUOTE": ('t,price,note~1,1,"5 inch~2,2,x', "1", "line 2: unclosed quote", [edited("inch", 'inch"', "1 2"), edited('"5 inch', '"""5 inch"', "1 2")]),
    "NO_TABLE": ("2024-01-02 1", "1", "found no row", [edited(" ", mark, "1") for mark in ",;\t|"]),
    "TOO_MANY_COLUMNS": (WIDEST, "price_column = 2", "line 1: the row has more than", [edited(WIDEST, WIDEST[:100_001], "5")]),
    "UNKNOWN_COLUMN": (GOOD, "price_column = 'Last'", "price_column 'Last' is not", [passing("price_column = 'Close'", "1 2"), passing("price_column = 2", "1 2")]),
    "NO_COLUMN": ("Close,n~2,7~1,5", "1", "found no time column", [passing("time_column = 'n'", "1 2"), passing("time_column = 2", "1 2")]),
    "OPEN_COLUMN": (TWO, "1", "the price could be in", [passing("price_column = 'Tin'", "2"), passing("price_column = '*'", "Gold1 Tin2")]),
    "SHARED_COLUMN": (GOOD, "price_column = 1 AND time_column = 1", "price_column and time_column are both", [passing("price_column = 2 AND time_column = 1", "1 2")]),
    "SHARED_NAME": ("t,a,a~1,2,3", "price_column = '*'", "column 3 has the name", [edited("a,a", "a,b", "a2 b3"), passing("price_column = 3", "3")]),
    "SYMBOLS_TWICE": ("Date,Kind,Gold,Tin~2024-01-02,spot,1,2", "price_column = '*' AND symbol_column = 2", "the header names the symbols, and so", [passing("price_column = '*'", "Gold1 Tin2"), passing("price_column = 4 AND symbol_column = 2", "spot2")]),
    "MIXED_SERIES": (GRID, "1", "the file holds several series", [passing("symbol_column = 'Desk' AND json_extract(cells, '$.Book') = 'q'", "x2 x6 y4 y8"), passing("symbol_column = 0", "1 2 3 4 5 6 7 8")]),
    "MIXED_WIDE": (LONG_AND_WIDE, "price_column = '*'", "the header names the symbols, but", [passing("price_column = 4", "A2 A6 B4 B8"), passing("price_column = '*' AND symbol_column = 0 AND json_extract(cells, '$.Symbol') = 'B'", "Close4 Close8 Open3 Open7")]),
    "BLANK_SYMBOL": ("Symbol,Day,Close~A,1,1~B,1,2~,2,3", "1", "line 4: the symbol is blank", [edited("~,", "~B,", "A1 B2 B3"), passing("symbol_column = 1", "3 A1 B2")]),
    "SHORT_ROW": ("t,Open,Close,Volume~1,1,2,90~2,3,80~3,4,5,70", "1", "line 3: the row that starts", [edited("3,80", "3,4,80", "2 4 5"), edited("2,3,80~", "", "2 5")]),
    "LONG_ROW": (GOOD + ",005.5", "1", "line 3: the row has 3 cells", [edited("2,005.5", '"2,005.5"', "1 2005.5"), edited("Close~2024-01-02,1", "Close,Volume~2024-01-02,1,", "1 2")]),
    "OPEN_CELL": ('t,price,v~1,5,"1,200"', "json_extract(cells, '$.v') > 1000", "line 2: for cells", [passing("decimal_mark = '.' AND json_extract(cells, '$.v') = 1200", "5"), passing("decimal_mark = ',' AND cells LIKE '%:1.2}'", "5")]),
    "SPLIT_DATE": ("Year,Month,Day,Price~2024,1,3,2~2024,1,2,1", "1", "the date seems to be", [edited("Year,Month,Day,Price~2024,1,3,2~2024,1,2", "Date,Price~2024-1-3,2~2024-1-2", "1 2"), passing("time_column = 'Day'", "1 2")]),
    "NO_DATE": ("Time,n,Price~23:58,1,1~23:59,2,2~00:00,3,3~00:01,4,4", "1", "the times of day pass midnight", [edited("23:58,1,1~23:59,2,2~00:00,3,3~", "2024-01-02 23:58,1,1~2024-01-02 23:59,2,2~2024-01-03 00:00,3,3~2024-01-03 ", "1 2 3 4"), passing("time_column = 'n'", "1 2 3 4")]),
    "BLANK_CLOCK": ("Date,Time,Price~2024-01-02,9:30,1~2024-01-02,,2", "1", "line 3: the time of day is blank", [edited(",,", ",9:00,", "2 1"), edited("~2024-01-02,,2", "", "1")]),
    "BAD_HALF_DAY": ("Date,Time,Half,Price~2024-01-02,1:00,PM,1~2024-01-02,2:00,,2", "1", "line 3: the time of day needs", [edited(",,", ",AM,", "2 1"), edited("~2024-01-02,2:00,,2", "", "1")]),
    "BAD_ORDINAL": ("Date,Hour,Price~2024-01-02,2,1~2024-01-02,,2", "1", "line 3: cannot read the hour", [edited(",,", ",1,", "2 1"), edited("~2024-01-02,,2", "", "1")]),
    "EXTRA_HOUR": ("Date,Hour,Price~D,1,1~D,3,4~D,25,3~D,2,2~D,4,5".replace("D,", "2024-10-27,"), "1", "line 4: this date has an hour 25", [edited(",3,4~2024-10-27,25,3~2024-10-27,2,2", ",2,2~2024-10-27,25,3~2024-10-27,3,4", "1 2 3 4 5")]),
    "TWO_UNITS": ("unix,n,close~1600000000000,1,1~1600007200,2,2", "1", "line 3: the epoch times", [edited("7200", "7200000", "1 2"), passing("time_column = 'n'", "1 2")]),
    "OPEN_YEAR": ("Date,Price~24/01/16,1~24/01/17,2~24/02/15,3~24/02/16,4", "1", "the two-digit years", [passing("date_order = 'ymd'", "1 2 3 4"), passing("date_order = 'dmy'", "3 1 4 2")]),
    "OPEN_MONTH": ("Date,Price~Jan-24,2~Jan-23,1", "1", "the dates could be days", [edited("Jan-", "Jan-20", "1 2"), edited("Jan-", "2024-01-", "1 2")]),
    "OPEN_CENTURY": ("Date,Price~12/30/68,1~01/02/69,2", "1", "two-digit years are read", [edited("/6", "/196", "1 2")]),
    "TWO_CURRENCIES": ("Date,Close,Currency~2024-01-02,500,GBp~2024-01-03,5.05,GBP", "1", "line 3: the currency is", [edited("5.05,GBP", "505,GBp", "500 505"), passing("symbol_column = 'Currency'", "GBP5.05 GBp500")]),
    "REPEATED_HOUR": (NIGHT, "tiebreak = 0", "the clock goes back", [passing(f"{BERLIN} AND tiebreak = 0", "1 2 3")]),
    "OPEN_RUN": ("Time,Price" + "".join(f"~2024-10-27 02:00,{n}" for n in (1, 2, 3)), BERLIN, "line 4: this time happens twice", [Fix("00:00=1 00:00=2 01:00=3", (",1~2024-10-27 02:00,2~2024-10-27 02:00,", f"{summer},1~2024-10-27 02:00{summer},2~2024-10-27 02:00{winter},"), select="substr(time, 12, 5) || '=' || price") for winter, summer in [(" CET", " CEST"), ("+01:00", "+02:00")]]),
    "LOCAL_NUMBER": ("unix,close~1700000000,1", f"{BERLIN} AND local_time > ''", "the times are numbers", [Fix("1700000000", where=BERLIN, select="time"), Fix("23:13:20", where=BERLIN, select="time(max_profit_local_time(datetime(time, 'unixepoch'), 'Europe/Berlin'))")]),
}  # fmt: skip


def query(folder, name, text, where, select=PRICES):
    data = PACKED if text == PACKED else text.replace("~", "\n")
    (folder / name).write_bytes(data.encode("latin-1"))
    return f"SELECT {select} FROM max_profit_csv(readfile('{name}')) WHERE {where};\n"


@pytest.mark.parametrize("cause", CASES)
def test_advice(tmp_path, expect, cause):
    text, where, error, fixes = CASES[cause]
    script, want = query(tmp_path, "bad.csv", text, where), [f"! max_profit_csv: {error}"]
    for n, fix in enumerate(fixes):
        mended = text.replace(*fix.edit) if fix.edit else text
        script += query(tmp_path, f"{n}.csv", mended, fix.where or where, fix.select or PRICES)
        want += fix.rows.split()
    expect(script, *want)
