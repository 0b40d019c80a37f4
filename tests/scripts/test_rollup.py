"""sql/rollup.sql, under changes from connections with and without the extension."""

import datetime
import random
import resource
import shutil
import signal

import pytest
from shell import ROOT

START = datetime.date(2023, 11, 1)
DAYS = {
    "dates": lambda n: f"'{START + datetime.timedelta(days=n)}{' 12:30:00' * (n % 2)}'",
    "numbers": lambda n: str((n - 100) * 32 - n % 2 / 2),
}


def changes(rng, day):
    for _ in range(25):
        symbol, at, to = (
            rng.choice(["'A'", "'B'"]),
            day(rng.randrange(200)),
            day(rng.randrange(200)),
        )
        price = rng.choice([rng.randint(-50, 50), rng.randint(1, 99) / 4, "NULL"])
        yield rng.choice([
            f"INSERT OR IGNORE INTO ticks VALUES ({symbol}, {at}, {price});",
            f"REPLACE INTO ticks VALUES ({symbol}, {at}, {price});",
            f"REPLACE INTO tick_rows VALUES ({symbol}, {at}, {price});",
            f"UPDATE OR IGNORE ticks SET price = {price} WHERE day = {at};",
            f"UPDATE OR REPLACE ticks SET day = {to}, symbol = 'A' WHERE symbol = {symbol} AND day = {at};",
            f"DELETE FROM ticks WHERE symbol = {symbol} AND day = {at};",
        ])  # fmt: skip


def comparisons(rng, day):
    for _ in range(8):
        first, last = sorted(rng.sample(range(-5, 205), 2))
        yield f""".parameter set :symbol "'{rng.choice("AB")}'"
.parameter set :from "{day(first)}"
.parameter set :until "{day(last)}"
.read sql/rollup_range.sql
SELECT max_profit(price, day) FROM ticks WHERE symbol = :symbol AND day >= :from AND day < :until;"""


@pytest.mark.parametrize("kind", DAYS)
def test_any_range_is_right_before_and_after_a_refresh(sql, kind):
    rng, day = random.Random(4), DAYS[kind]
    rows = ", ".join(
        f"('{s}', {day(n)}, {rng.randint(1, 99)})" for s in "AB" for n in range(0, 200, 3)
    )
    setup = f".read sql/schema.sql\nINSERT INTO ticks VALUES {rows};\n.read sql/rollup.sql"
    assert sql(setup, database="ticks.db", load=False) == []
    for turn in range(6):
        assert sql("\n".join(changes(rng, day)), database="ticks.db", load=turn % 2) == []
        script = [*comparisons(rng, day), ".read sql/rollup_refresh.sql", *comparisons(rng, day)]
        answers = sql("\n".join(script), database="ticks.db")
        assert len(answers) == 32 and answers[::2] == answers[1::2]


def test_only_changed_periods_are_refreshed(expect):
    expect(
        """.read sql/schema.sql
.read sql/rollup.sql
INSERT INTO ticks VALUES ('A', '2024-01-31 23:59:59', 1), ('A', '2024-02-01', 2), ('A', '9999-12-31', 3),
  ('N', -1e300, 1), ('N', -1023.9999999999999, 2), ('N', 9223372036854775807, 3), ('N', 1e300, 4);
.read sql/rollup_refresh.sql
SELECT symbol, max_profit_value(max_profit_merge(summary)) FROM rollup GROUP BY symbol;
.read sql/rollup.sql
UPDATE ticks SET price = 9 WHERE day = '2024-02-01';
SELECT period FROM rollup WHERE summary IS NULL;
.read sql/rollup_refresh.sql
SELECT changes();""",
        "A|2",
        "N|3",
        "2024-02-01",
        "1",
    )


@pytest.mark.parametrize(
    ("low", "high", "answer"),
    [
        ("'2024-01'", "'2024-01-20T12:00'", "3"),
        ("'2024-01-10 00:00:00'", "'2024-01-20 16:00:00+01:00'", "3"),
        ("'2024-01-10T00:00:00.1'", "'2024-03'", "5"),
        ("'2024'", "'2025'", "! have no order"),
        ("'2024-01'", "NULL", "! the time is NULL"),
    ],
)
def test_bounds_are_instants(expect, low, high, answer):
    script = f""".read sql/schema.sql
.read sql/rollup.sql
INSERT INTO ticks(day, price)
VALUES ('2024-01-10', 1), ('2024-01-20 10:00', 4), ('2024-01-20 15:00', 7), ('2024-02-10', 9);
.read sql/rollup_refresh.sql
.parameter set :symbol "''"
.parameter set :from "{low}"
.parameter set :until "{high}"
.read sql/rollup_range.sql"""
    expect(script, answer)


# The released database holds 7, 1, 5, 3, 6, 4 on the 15th of January to June 2024.
YEAR = """.parameter set :symbol "'A'"
.parameter set :from "'2024-01-01'"
.parameter set :until "'2025-01-01'"
"""
RANGE = ".read sql/rollup_range.sql\n"
REFRESH = ".read sql/rollup_refresh.sql\n"
MERGE = "SELECT max_profit_value(max_profit_merge(summary)) FROM rollup WHERE symbol = 'A';\n"
SAVE_TRIGGERS = """.once triggers.sql
SELECT sql || ';' FROM sqlite_master WHERE name IN ('rollup_insert', 'rollup_update', 'rollup_delete');
"""
RELOAD = """DROP TABLE tick_rows;
.read sql/schema.sql
INSERT INTO ticks VALUES ('A', '2024-02-01', 10), ('A', '2024-03-01', 30), ('A', '2024-09-01', 130);
"""
MISHAPS = {
    "no periods": ("DELETE FROM rollup;", "7"),
    "no first period": ("DELETE FROM rollup WHERE period < '2024-03-01';", "7"),
    "no middle period": ("DELETE FROM rollup WHERE period = '2024-03-01';", "7"),
    "no last period": ("DELETE FROM rollup WHERE period > '2024-04-01';", "7"),
    "reloaded": (RELOAD, "120"),
    "reloaded, with the released triggers": (
        f"{SAVE_TRIGGERS}{RELOAD}.read triggers.sql\nVACUUM;",
        "120",
    ),
    "renamed": (
        """ALTER TABLE tick_rows RENAME TO earlier;
        CREATE TABLE tick_rows AS SELECT symbol, day, price * 2 AS price FROM earlier;""",
        "14",
    ),
    "unseen insert": (
        "DROP TRIGGER rollup_insert; INSERT INTO ticks VALUES ('A', '2024-01-01', 2);",
        "12",
    ),
    "unseen update": ("DROP TRIGGER rollup_update; UPDATE ticks SET price = -price;", "10"),
    "unseen delete": ("DROP TRIGGER rollup_delete; DELETE FROM ticks WHERE price = 1;", "3"),
}


@pytest.fixture
def released(tmp_path):
    return shutil.copy(ROOT / "tests/fixtures/database-1.db", tmp_path / "released.db")


@pytest.mark.parametrize("mend", ["", ".read sql/rollup.sql\n"], ids=["as it is", "mended"])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_rollup_that_missed_rows_is_still_right(expect, released, mishap, mend):
    damage, profit = MISHAPS[mishap]
    script = f"{damage}\n{mend}{YEAR}{RANGE}{REFRESH}{RANGE}{MERGE}"
    expect(script, profit, profit, profit, database=released)


@pytest.mark.parametrize(
    "history",
    ["", "VACUUM;\n", f"{RELOAD}.read sql/rollup.sql\n{REFRESH}VACUUM;\n.read sql/rollup.sql\n"],
    ids=["released", "vacuumed", "mended"],
)
def test_sound_summaries_are_used(expect, released, history):
    """Only a summary that is read can raise this error."""
    plant = "UPDATE rollup SET summary = x'00' WHERE period = '2024-03-01';\n"
    expect(f"{history}{plant}{YEAR}{REFRESH}{RANGE}", "! not a summary", database=released)


def test_a_refresh_cuts_missing_periods_as_the_triggers_do(expect):
    expect(
        f""".read sql/schema.sql
.read sql/rollup.sql
INSERT INTO ticks VALUES ('', '0000-01-01', 1), ('', '2023-12-31 23:59', 1), ('', '2024-01-01', 1),
  ('', '9999-12-31', 1), ('N', -1e300, 1), ('N', (-1 << 63) + 1024, 1), ('N', -1024.5, 1), ('N', -0.5, 1),
  ('N', 0, 1), ('N', 1023.5, 1), ('N', 1024, 1), ('N', ~(-1 << 63) - 1024, 1), ('N', 1e300, 1),
  ('O', (-1 << 63) + 1023, 1), ('O', ~(-1 << 63) - 1023, 1);
{REFRESH}
CREATE TABLE whole AS SELECT * FROM rollup;
DELETE FROM rollup;
{REFRESH}
SELECT count(*) FROM rollup UNION ALL SELECT count(*) FROM whole NATURAL JOIN rollup;""",
        "14",
        "14",
    )


def test_a_full_disk_under_rollup_sql_leaves_no_wrong_number(sql, expect, tmp_path):
    """The summaries are out of date, and each try has more room to discard them."""

    def with_room_for(size):
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    setup = f"""PRAGMA page_size = 1024;
.read sql/schema.sql
.read sql/rollup.sql
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 199)
INSERT INTO ticks SELECT '', i * 1024, i FROM n;
{REFRESH}
DROP TRIGGER rollup_update;
UPDATE ticks SET price = 2 * price;"""
    expect(setup, database="stale.db")
    ask = f""".parameter set :symbol "''"\n.parameter set :from 0\n.parameter set :until 1e9\n{RANGE}"""
    failures = []
    for size in range(2048, 65536, 4096):
        copy = shutil.copy(tmp_path / "stale.db", tmp_path / f"{size}.db")
        room = {"preexec_fn": lambda size=size: with_room_for(size), "restore_signals": False}
        failures.append(sql(".read sql/rollup.sql", database=copy, load=False, **room))
        expect(f"{ask}.read sql/rollup.sql\n{REFRESH}{RANGE}", "398", "398", database=copy)
    assert "disk I/O error" in failures[0][0] and failures[-1] == []
