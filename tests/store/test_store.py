"""A store in the shell: order in each form of query, dumps, imports, limits on memory and disk."""

import random
from itertools import pairwise

import pytest
from shell import LIBRARY, version

MIB = 1 << 20
CREATE = "CREATE VIRTUAL TABLE ticks USING max_profit_store;"
PRICES = random.Random(7).choices(range(100), k=6000)
PROFIT = str(sum(max(b - a, 0) for a, b in pairwise(PRICES)))
A = "FROM ticks WHERE symbol = 'A'"
FORMS = [
    f"SELECT max_profit(price) {A} ORDER BY day DESC",
    f"SELECT (SELECT max_profit(price) {A}) FROM ticks LIMIT 1",
    "SELECT (SELECT max_profit(price) FROM ticks WHERE symbol = name) FROM names WHERE name = 'A'",
    f"SELECT {PROFIT} FROM ticks GROUP BY symbol HAVING max_profit(price) = {PROFIT}",
    "SELECT max_profit(price) FROM ticks GROUP BY symbol ORDER BY symbol DESC LIMIT 1 OFFSET 1",
    "SELECT max_profit(price) FROM ticks GROUP BY symbol ORDER BY 1 DESC LIMIT 1",
    "SELECT max_profit(price) FROM seen WHERE symbol = 'A'",
    f"SELECT max_profit(price) {A} AND (day >= 3000 OR day < 3000)",
    "SELECT max_profit(price) FROM ticks WHERE (symbol = 'A' AND day >= 3000) OR (symbol = 'A' AND day < 3000)",
    f"SELECT max_profit(price) {A} AND (day = 5 OR day > 5 OR day < 5) AND price >= 0",
    "SELECT max_profit(price) FROM names JOIN ticks ON symbol = name GROUP BY name LIMIT 1",
    "SELECT max_profit(price) FROM names LEFT JOIN ticks ON symbol = name WHERE name = 'A'",
    "SELECT max_profit(block) FROM max_profit_blocks('ticks') WHERE symbol = 'A'",
]
LISTS = [
    f"SELECT max_profit(price) {A} AND day IN (SELECT day FROM ticks ORDER BY price)",
    "SELECT max_profit(price) FROM ticks WHERE symbol IN ('none', 'A')",
]


@pytest.mark.parametrize("setting", ["", "ANALYZE;", "PRAGMA reverse_unordered_selects = ON;"])
def test_order_holds_in_each_form(expect, setting):
    rows = [f"('A', {day}, {price})" for day, price in enumerate(PRICES)]
    random.Random(8).shuffle(rows)
    forms = FORMS + LISTS * (version() >= (3, 38))
    script = f"""{CREATE} INSERT INTO ticks VALUES ('B', 7, 1), {", ".join(rows)};
        CREATE TABLE names(name); INSERT INTO names VALUES ('A'), ('B');
        CREATE VIEW seen AS SELECT * FROM ticks; {setting}\n"""
    expect(script + ";\n".join(forms) + ";", *[PROFIT] * len(forms))


def series(count):
    return (
        f"WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {count})"
    )


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        (f"SELECT price {A} ORDER BY day DESC LIMIT 1", "29999"),
        (f"SELECT max(day) {A}", "29999"),
        (f"SELECT day {A} ORDER BY day LIMIT 1", "0"),
        pytest.param(
            f"SELECT min(day) {A}",
            "0",
            marks=pytest.mark.skipif(version() < (3, 40), reason="an old SQLite scans for it"),
        ),
        (f"SELECT price {A} AND day = 20000 AND tiebreak = 0", "20000"),
        ("SELECT count(*) FROM ticks WHERE day BETWEEN 25000 AND 25009", "10"),
        ("SELECT count(*) FROM ticks WHERE symbol = 'B'", "1"),
        ("SELECT sum(price) FROM days JOIN ticks USING (day)", "25001"),
        ("SELECT sum(price) FROM ticks JOIN days USING (day)", "25001"),
        ("SELECT max_profit(block) FROM max_profit_blocks('ticks', 25000)", "4999"),
        ("SELECT count(*) FROM max_profit_blocks('ticks') WHERE symbol = 'B'", "1"),
        ("SELECT count(*) FROM ticks", "! damaged"),
    ],
)
def test_lookups_need_no_scan(expect, query, answer):
    """A scan would meet the block that is taken out of the middle."""
    script = f"""{CREATE} {series(30000)} INSERT INTO ticks SELECT 'A', i, i FROM n;
        INSERT INTO ticks VALUES ('B', 5, 5);
        CREATE TABLE days(day); INSERT INTO days VALUES (1), (25000);
.output /dev/null
.dbconfig defensive off
.output
        DELETE FROM ticks_blocks WHERE key = (SELECT key FROM ticks_blocks ORDER BY key LIMIT 1 OFFSET 3);
        {query};"""
    expect(script, answer)


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16be"])
def test_dump_backup_and_import(expect, tmp_path, encoding):
    (tmp_path / "rows.csv").write_text("é,2024-01-03,5.5\né,2024-01-02,1\né,2024-01-04,\n", "utf-8")
    rows = ["é|2024-01-02|1", "é|2024-01-03|5.5", "é|2024-01-04|NULL"]
    script = f"""PRAGMA encoding = '{encoding}'; {CREATE}
.import --csv rows.csv ticks
.import --csv rows.csv ticks
.backup copy.db
VACUUM INTO 'vacuumed.db';
.once dump.sql
.dump"""
    expect(script)
    expect(".read dump.sql", database="dumped.db", load=False)
    for database in ("copy.db", "vacuumed.db", "dumped.db"):
        expect("SELECT * FROM ticks;", *rows, database=database)


def test_symbols_sort_as_utf_16_does_there(expect):
    script = f"""PRAGMA encoding = 'UTF-16le'; {CREATE}
        INSERT INTO ticks VALUES ('a', 1, 1), ('Ā', 1, 1), ('é', 1, 1);
        SELECT symbol FROM ticks ORDER BY symbol;
        SELECT symbol FROM max_profit_blocks('ticks') ORDER BY symbol;"""
    expect(script, *"Āaé" * 2)


def test_a_defensive_connection_cannot_write_the_blocks(sql):
    script = f"""{CREATE}
.dbconfig defensive on
BEGIN; INSERT INTO ticks VALUES ('A', 1, 1); SAVEPOINT s; INSERT INTO ticks VALUES ('A', 2, 4); COMMIT;
ALTER TABLE ticks RENAME TO kept;
DELETE FROM kept_blocks;
SELECT max_profit(price) FROM kept;"""
    assert sql(script)[1:] == ["! table kept_blocks may not be modified", "3"]


def test_another_version_takes_over_from_a_connected_store(sql, expect, tmp_path):
    (ours,) = sql("SELECT max_profit_version();")
    other = tmp_path / f"other{LIBRARY.suffix}"
    other.write_bytes(LIBRARY.read_bytes().replace(ours.encode(), b"9" + ours[1:].encode()))
    script = f"""{CREATE} INSERT INTO ticks VALUES ('A', 1, 1), ('A', 2, 4);
.load '{other}'
        SELECT max_profit_version(), max_profit(price) FROM ticks;"""
    expect(script, f"9{ours[1:]}|3")


@pytest.mark.skipif(version()[:2] != (3, 33), reason="only SQLite 3.33 asks a store for a rowid")
def test_update_from_on_its_first_sqlite(expect):
    script = f"""{CREATE} INSERT INTO ticks VALUES ('A', 1, 1), ('B', 1, 4);
        CREATE TABLE f(s, p); INSERT INTO f VALUES ('A', 2);
        UPDATE ticks SET price = p FROM f WHERE s = symbol;
        UPDATE ticks SET price = (SELECT p FROM f WHERE s = symbol) WHERE symbol IN (SELECT s FROM f);
        SELECT price FROM ticks;"""
    expect(script, "! use 3.34 or later, or subqueries in SET and WHERE", "2", "4")


def test_a_full_disk_loses_no_committed_row(sql):
    script = f"""{CREATE} INSERT INTO ticks VALUES ('A', -2, 1), ('A', -1, 4);
        PRAGMA max_page_count = 12;
        {series(20000)} INSERT INTO ticks SELECT 'A', i, i * i % 1009 / 7.0 FROM n;
        SELECT count(*), max_profit(price) FROM ticks;"""
    _, error, answer = sql(script, database="full.db")
    assert "database or disk is full; make room on the disk" in error and answer == "2|3"


@pytest.mark.parametrize(("symbol", "day"), [("i % 20000", "i"), ("i % 2", "i * 7919 % 700001")])
def test_a_load_takes_bounded_memory(expect, symbol, day):
    script = f"""PRAGMA hard_heap_limit = {40 * MIB}; PRAGMA synchronous = OFF;
        CREATE VIRTUAL TABLE wide USING max_profit_store(s, t, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
        {series(220000)} INSERT INTO wide(s, t, p) SELECT {symbol}, {day}, i FROM n;
        SELECT count(*), sum(p) FROM wide;"""
    expect(script, str(40 * MIB), f"220000|{220000 * 219999 // 2}", database="large.db")


@pytest.mark.parametrize(
    ("rules", "limit", "answer"),
    [(", 'sorted', 1", 1, "1.0"), ("", 1, "! out of memory"), ("", 4, "1.0")],
)
def test_blocks_take_their_packed_size(expect, rules, limit, answer):
    """The prices pack into 1.6 MB."""
    price = "CASE i WHEN 0 THEN 10 WHEN 1 THEN 12 ELSE i * i % 1009 / 1013.0 END"
    load = f"{CREATE} {series(230000)} INSERT INTO ticks SELECT '', i, {price} FROM n;"
    expect(load, database="large.db")
    script = f"""PRAGMA cache_size = 10; PRAGMA hard_heap_limit = {limit * MIB};
        SELECT max_profit(block, 'fee', 1{rules}) FROM max_profit_blocks('ticks');"""
    expect(script, str(limit * MIB), answer, database="large.db")


def test_a_profit_keeps_only_the_prices_of_its_blocks(expect):
    """The volumes pack into 1.6 MB."""
    load = f"""CREATE VIRTUAL TABLE bars USING max_profit_store(symbol, day, volume, close);
        {series(230000)} INSERT INTO bars SELECT '', i, i * i % 1009 / 1013.0, i % 2 * 3 FROM n;"""
    expect(load, database="large.db")
    script = f"""PRAGMA cache_size = 10; PRAGMA hard_heap_limit = {MIB};
        SELECT max_profit(block, 'fee', 1) FROM max_profit_blocks('bars');"""
    expect(script, str(MIB), "230000", database="large.db")
