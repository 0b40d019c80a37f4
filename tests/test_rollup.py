"""sql/rollup.sql, under changes from connections with and without the extension."""

import datetime
import random

import pytest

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
