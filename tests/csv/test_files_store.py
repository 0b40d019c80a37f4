"""The one statement that loads a download into a store."""

LOAD = """INSERT INTO quotes(symbol, day, tiebreak, bid, ask, volume)
SELECT symbol, time, tiebreak, price, ask, json_extract(cells, '$.Volume')
FROM max_profit_csv(readfile('{}.csv'));
SELECT count(*) FROM quotes;
"""
HEADER = "Time;Symbol;Bid;Ask;Volume"
TICKS = [
    "13.01.2024 09:30;B;7;8;1.500",
    "13.01.2024 09:30;A;1,5;2;10",
    "13.01.2024 09:31;A;3;;n/a",
    "13.01.2024 09:31;A;3;;n/a",
    "13.01.2024 09:31;A;2;4;30",
    "13.01.2024 09:32;A;6;7;40",
    "13.01.2024 09:32;B;9;10;50",
]


def test_only_what_is_new_is_added(tmp_path, expect):
    downloads = {
        "early": TICKS[:5],
        "late": TICKS[:1:-1],
        "bad": ["14.01.2024 09:30;A;1;2;3", "14.01.2024 09:31;A;1;2;many"],
        "changed": [TICKS[5].replace(";40", ";41")],
    }
    for name, lines in downloads.items():
        (tmp_path / f"{name}.csv").write_text("\n".join([HEADER, *lines]))
    expect(
        "CREATE VIRTUAL TABLE quotes USING max_profit_store(symbol, day, bid, ask, volume);\n"
        + "".join(map(LOAD.format, ["early", "early", "late", "bad", "changed"]))
        + "SELECT symbol, substr(day, 12), tiebreak, bid, ask, volume FROM quotes;",
        *["5", "5", "7", "! 'many'", "7", "! OR REPLACE", "7"],
        "A|09:30:00|0|1.5|2|10",
        "A|09:31:00|0|3|NULL|NULL",
        "A|09:31:00|1|3|NULL|NULL",
        "A|09:31:00|2|2|4|30",
        "A|09:32:00|0|6|7|40",
        "B|09:30:00|0|7|8|1500",
        "B|09:32:00|0|9|10|50",
    )
