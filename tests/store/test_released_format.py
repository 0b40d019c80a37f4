"""What each release stored opens whole. tests/fixtures/release.sql says what the databases hold."""

import re
import shutil

import pytest
from shell import ROOT

FIXTURES = ROOT / "tests/fixtures"
RELEASES = sorted(path.name for path in FIXTURES.glob("release-*.db"))
WITH_STORES = [name for name in RELEASES if name != "release-0.1.0.db"]
WITH_ROLLUPS = [f"release-0.{minor}.0.db" for minor in (1, 2, 3)]
ROWS = "SELECT symbol, quote(day), quote(price) FROM {} ORDER BY symbol, day;"
# The profit in plain SQL.
RISES = """SELECT symbol, total(max(rise, 0)) FROM (
  SELECT symbol, price - lag(price) OVER (PARTITION BY symbol ORDER BY day) AS rise
  FROM want_ticks WHERE price NOTNULL) GROUP BY symbol;"""


@pytest.fixture
def released(sql, tmp_path, name):
    shutil.copy(FIXTURES / name, tmp_path / name)
    return lambda script: sql(f".read tests/fixtures/release.sql\n{script}", database=name)


@pytest.mark.parametrize("name", RELEASES)
def test_every_row_is_there_and_more_can_join(released):
    want = released(ROWS.format("want_ticks"))
    assert released(ROWS.format("ticks")) == want and len(want) == 402
    assert released("""INSERT INTO ticks VALUES ('', '2000-01-01', 0);
        SELECT max_profit(price, day) FROM ticks WHERE symbol = '';
        PRAGMA integrity_check;""") == ["2.5", "ok"]


@pytest.mark.parametrize("name", WITH_STORES)
def test_stores_give_their_rows_and_blocks(released):
    assert released(ROWS.format("stored")) == released(ROWS.format("want_ticks"))
    blocks = "SELECT symbol, 1.0 * max_profit(block) FROM max_profit_blocks('{}') GROUP BY symbol;"
    assert released(blocks.format("stored")) == released(RISES)
    assert released(blocks.format("huge")) == ["A|1.0"]


@pytest.mark.parametrize("name", RELEASES)
def test_summaries_read_and_merge(released):
    rows = released("""SELECT abs(max_profit_value(early) - early_profit) < 1e-9, abs(whole_profit - (
          SELECT max_profit_value(max_profit_merge(s)) FROM (SELECT late AS s UNION ALL SELECT early))) < 1e-9
        FROM summaries;""")
    assert len(rows) >= 18 and set(rows) == {"1|1"}


@pytest.mark.parametrize("name", [*WITH_ROLLUPS, "database-1.db"])
def test_a_rollup_merges_with_a_new_summary(released, name):
    """database-1.db holds 7, 1, 5, 3, 6, 4 on the 15th of January to June 2024."""
    assert released("SELECT count(*) FROM rollup WHERE summary IS NULL;") == ["1"]
    got = released("""SELECT symbol, 1.0 * max_profit_value(max_profit_merge(ifnull(summary, (
          SELECT max_profit_summary(price, day) FROM ticks
          WHERE symbol = rollup.symbol AND day >= period AND day < period_end))))
        FROM rollup GROUP BY symbol;""")
    assert got == (["A|7.0"] if name == "database-1.db" else released(RISES))


@pytest.mark.parametrize("name", [*WITH_ROLLUPS, "database-1.db"])
def test_the_changelog_moves_plain_tables_into_a_store(released):
    copy, drop = re.findall(r"(?s)```sqlite\n(.*?)```", (ROOT / "CHANGELOG.md").read_text())
    rows = released(ROWS.format("ticks"))
    assert released(copy) == ["0"]
    assert released(drop + "DROP TABLE tick_rows;") == []
    assert released(ROWS.format("ticks")) == rows
    assert released("""SELECT name FROM sqlite_master WHERE name GLOB 'tick*' OR name GLOB 'rollup*';
        SELECT count(*) > 0 FROM max_profit_blocks('ticks');""") == ["ticks", "ticks_blocks", "1"]
