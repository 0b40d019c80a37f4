"""Getting rid of a damaged block, by the manual's ways, and no other statement hiding one."""

import re
import sqlite3
from contextlib import closing

import pytest
from shell import ROOT, cases_in

ROWS = 6000
TIMES = {"numbers": "i", "dates": "datetime('2024-01-01', '+' || i || ' hours')"}
HARMS = {
    "altered": "UPDATE bars_blocks SET block = substr(block, 2) WHERE key = ?",
    "missing": "DELETE FROM bars_blocks WHERE key = ?",
}
LOST = re.compile(
    r"! .*the store 'bars' is damaged from the symbol '(.)' at (.*) up to the symbol '(.)' at (.*?); "
)
RELOAD = "INSERT INTO bars SELECT * FROM source WHERE symbol = 'B';"
DIFFERENCES = """SELECT count(*) FROM (SELECT * FROM source EXCEPT SELECT * FROM bars);
    SELECT count(*) FROM bars; PRAGMA integrity_check;"""


def recipe(words):
    return next(case.script for case in cases_in(ROOT / "docs/store.md") if words in case.script)


@pytest.fixture
def damage(sql, tmp_path):
    """Harms the blocks of a symbol that a slice picks, and gives a way to run scripts."""

    def harm(blocks, symbol="B", how="altered", times="numbers"):
        load = f"""PRAGMA synchronous = OFF;
            CREATE VIRTUAL TABLE bars USING max_profit_store(symbol, day, close, volume);
            CREATE TABLE source AS
            WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {ROWS})
            SELECT column1 AS symbol, {TIMES[times]} AS day, i * i % 1009 / 7.0, i
            FROM (VALUES ('A'), ('B'), ('C')), n;
            INSERT INTO bars SELECT * FROM source;"""
        assert sql(load, database="a.db") == []
        with closing(sqlite3.connect(tmp_path / "a.db")) as db, db:
            query = "SELECT key FROM bars_blocks WHERE substr(key, 2, 1) = ? ORDER BY key"
            db.executemany(HARMS[how], db.execute(query, [symbol.encode()]).fetchall()[blocks])
        return lambda script: sql(f"PRAGMA synchronous = OFF; {script}", database="a.db")

    return harm


@pytest.mark.parametrize("how", HARMS)
@pytest.mark.parametrize("blocks", [slice(1), slice(1, 3), slice(-1, None), slice(None)], ids=str)
def test_a_symbol_is_deleted_and_loaded_again(damage, how, blocks):
    run = damage(blocks, how=how)
    assert LOST.match(run(RELOAD)[0])[1] == "B"
    assert run(recipe("symbol = 'B';") + RELOAD + DIFFERENCES) == ["0", str(3 * ROWS), "ok"]


@pytest.mark.parametrize("times", TIMES)
def test_the_range_that_the_error_names_is_deleted(damage, times):
    run = damage(slice(2, 3), times=times)
    first, start, last, end = LOST.match(run("SELECT count(*) FROM bars;")[0]).groups()
    if times == "dates":
        start, end = f"datetime({start})", f"datetime({end})"
    delete = recipe("AND day >=").replace("'2024-01-03'", start).replace("'2024-06-28'", end)
    named = f"SELECT count(*) FROM source WHERE symbol = 'B' AND day BETWEEN {start} AND {end};"
    (lost,) = run(named)
    assert (first, last) == ("B", "B") and 0 < int(lost) < ROWS / 3
    assert run(delete + DIFFERENCES) == [lost, str(3 * ROWS - int(lost)), "ok"]


@pytest.mark.parametrize("how", HARMS)
def test_a_few_rows_after_the_range_take_its_place(damage, how):
    run = damage(slice(1), how=how)
    delete = f"DELETE FROM bars WHERE symbol = 'B' AND day < {ROWS - 5};"
    assert run(delete + DIFFERENCES) == [str(ROWS - 5), str(2 * ROWS + 5), "ok"]


@pytest.mark.parametrize("times", TIMES)
def test_the_end_of_the_store(damage, times):
    run = damage(slice(None), "C", "missing", times)
    assert LOST.match(run("SELECT count(*) FROM bars;")[0]).groups() == (
        "C",
        "its start",
        "C",
        "its end",
    )
    assert run("DELETE FROM bars; SELECT count(*) FROM bars; PRAGMA integrity_check;") == [
        "0",
        "ok",
    ]


def test_the_rest_is_copied_to_a_new_store(damage):
    run = damage(slice(1, None, 2))
    swap = "DROP TABLE bars; ALTER TABLE saved RENAME TO bars;"
    assert run(recipe("TABLE saved") + swap + DIFFERENCES) == [str(ROWS), str(2 * ROWS), "ok"]


def test_no_other_statement_hides_the_damage(damage):
    run = damage(slice(2, 3))
    _, start, _, end = LOST.match(run("SELECT count(*) FROM bars;")[0]).groups()
    statements = [
        "DELETE FROM bars WHERE symbol = 'B' AND close >= 0;",
        "DELETE FROM bars WHERE symbol = 'B' AND day % 2 = 0;",
        "DELETE FROM bars WHERE symbol = 'B' AND tiebreak <= 0;",
        f"DELETE FROM bars WHERE symbol = 'B' AND day > {start};",
        f"DELETE FROM bars WHERE symbol = 'B' AND day < {end};",
        f"DELETE FROM bars WHERE symbol = 'B' AND day != {start} + 1;",
        "DELETE FROM bars WHERE symbol = 'A' AND (SELECT count(*) FROM bars);",
        "UPDATE bars SET close = 1, volume = 1 WHERE symbol = 'B';",
        f"REPLACE INTO bars VALUES ('B', {start}, 1, 1);",
        "INSERT INTO bars SELECT 'D', 1, count(*), 1 FROM bars;",
        "INSERT INTO bars SELECT 'D', 1, max_profit(block), 1 FROM max_profit_blocks('bars') WHERE symbol = 'B';",
        "BEGIN;\nDELETE FROM bars WHERE symbol = 'B';\nCOMMIT;",
    ]
    blocks = "SELECT group_concat(hex(block)) FROM bars_blocks;"
    before, *errors, after = run("\n".join([blocks, *statements, blocks]))
    assert len(errors) == len(statements), errors
    assert all(LOST.match(error) for error in errors), errors
    assert before == after


def test_a_row_is_not_appended_to_lost_ones(damage):
    run = damage(slice(-1, None))
    errors = run(
        "INSERT INTO bars VALUES ('B', 1e9, 1, 1);\nINSERT INTO bars VALUES ('BB', 1, 1, 1);"
    )
    assert [LOST.match(error).group(3, 4) for error in errors] == 2 * [("C", "its start")]
