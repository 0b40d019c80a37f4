"""sql/migrate.sql, in a shell that goes on after an error."""

import re
import resource
import shutil
import signal

import pytest
from shell import ROOT, cases_in

MIGRATE = ".read sql/migrate.sql\n"
SCHEMA = ".read sql/schema.sql\n"
ROLLUP = ".read sql/rollup.sql\n.read sql/rollup_refresh.sql\n"
KIND = "SELECT type, sql LIKE '%max_profit_store%' FROM sqlite_master WHERE name = 'ticks';\n"
ROWS = "SELECT hex(symbol), quote(day), quote(price) FROM ticks;\n"
EVERYTHING = """SELECT type, name, hex(sql) FROM sqlite_master ORDER BY name;
SELECT quote(symbol), quote(day), quote(price) FROM tick_rows ORDER BY symbol, day;
"""
HISTORIES = {
    "empty": "",
    "numbers": """INSERT INTO ticks VALUES ('', -1e300, 1e-300), ('', -1 << 63, NULL), ('', 0.1, 0.1 + 0.2),
        ('', ~(-1 << 63), -1 << 63), ('', 1e300, 1.7e308), ('17', '17', '103.0'), ('é', 9007199254740993, 2.5),
        ('a', 1, ~(-1 << 63)), ('A', 1, ''), ('a' || char(0) || 'b', 1, 1);""",
    "dates": """INSERT INTO ticks VALUES ('A', '0000-01-01', 1), ('A', '2024-02-29 00:00', 2.5),
        ('A', '2024-02-29 00:00:00.000000001', NULL), ('A', '2024-02-29 10:00:00.50', 4),
        ('A', '9999-12-31 23:59:59.999999999', 5), ('B', '2024-02-29', 6), ('C', '2024-02-29 00:00:00.0', 7);""",
    "several blocks": """WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
        INSERT INTO ticks SELECT i % 2, i * 7 % 5003, i * i % 1009 / 100.0 FROM n;""",
}
SMALL = "INSERT INTO ticks VALUES ('A', 3, 5), ('A', 1, 7), ('A', 2, 1);\n"


@pytest.mark.parametrize("rollup", ["", ROLLUP], ids=["alone", "rollup"])
@pytest.mark.parametrize("history", HISTORIES)
def test_every_row_comes_along(sql, expect, history, rollup):
    rows = sql(f"{SCHEMA}{HISTORIES[history]}\n{rollup}{ROWS}", database="a.db")
    assert bool(rows) == (history != "empty") and not any(row.startswith("!") for row in rows)
    expect(MIGRATE, database="a.db")
    assert sql(KIND + ROWS, database="a.db") == ["table|1", *rows]
    others = (
        "SELECT name FROM sqlite_master WHERE tbl_name NOT GLOB 'ticks*' OR name GLOB '*migrat*';"
    )
    expect(f"{others}\nPRAGMA integrity_check;", "tick_rows", "ok", database="a.db")


def test_the_released_database_migrates(expect, tmp_path):
    shutil.copy(ROOT / "tests/fixtures/database-1.db", tmp_path / "old.db")
    query = "SELECT count(*), max_profit(price) FROM ticks ORDER BY day;"
    expect(MIGRATE + KIND + query, "table|1", "6|7", database="old.db")


def test_views_and_feeding_triggers_keep_working(expect):
    expect(
        f"""{SCHEMA}{SMALL}{ROLLUP}
CREATE INDEX by_price ON tick_rows(price);
CREATE VIEW my_rollups AS SELECT max_profit(price, day) FROM ticks;
CREATE VIEW raw AS SELECT sum(price) FROM tick_rows;
CREATE TABLE migration(version);
CREATE TABLE feed(day, price);
CREATE TRIGGER feeds AFTER INSERT ON feed BEGIN INSERT INTO ticks VALUES ('A', NEW.day, NEW.price); END;
ANALYZE;
{MIGRATE}
INSERT INTO feed VALUES (4, 15);
SELECT * FROM my_rollups, raw;
PRAGMA legacy_alter_table;""",
        "14|28",
        "0",
    )


UNCHECKED = "PRAGMA ignore_check_constraints = ON;\nINSERT INTO tick_rows VALUES "
OBSTACLES = {
    "two kinds": ("INSERT INTO ticks VALUES ('B', '2024-01-01', 1);", "a store holds one kind"),
    "a column": ("ALTER TABLE tick_rows ADD volume DEFAULT 5;", "columns of your own"),
    "another rollup": ("CREATE TABLE Rollup AS SELECT 1 AS mine;", "columns of your own"),
    "a foreign key": (
        """PRAGMA foreign_keys = ON;
        CREATE TABLE notes(symbol, day, FOREIGN KEY (symbol, day) REFERENCES Tick_Rows ON DELETE CASCADE);""",
        "a foreign key refers",
    ),
    "a unique index": ("CREATE UNIQUE INDEX one_a_day ON tick_rows(day);", "a unique index"),
    "a trigger on the table": (
        "CREATE TRIGGER t AFTER DELETE ON tick_rows BEGIN SELECT 1; END;",
        "a trigger of your own",
    ),
    "a trigger on the view": (
        "CREATE TEMP TRIGGER t INSTEAD OF DELETE ON TICKS BEGIN SELECT 1; END;",
        "a trigger of your own",
    ),
    "a view of the rollup": (f"{ROLLUP}CREATE VIEW v AS SELECT * FROM rollup;", "uses rollup"),
    "another view": (
        "DROP VIEW ticks; CREATE VIEW ticks AS SELECT symbol, day, price / 100.0 FROM tick_rows;",
        "ticks is not the view",
    ),
    "a price that the store refuses": (f"{UNCHECKED}('A', 4, 'dear');", "'dear'"),
    "a price that the store changes": (f"{UNCHECKED}('A', 4, '');", "would not give back"),
    "a name that is taken": (
        "CREATE TABLE ticks_migrating(symbol, day, price);",
        "needs the names",
    ),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_refusal_changes_nothing(sql, obstacle):
    setup, reason = OBSTACLES[obstacle]
    script = f"{SCHEMA}{SMALL}{setup}\n{EVERYTHING}{MIGRATE}{EVERYTHING}BEGIN;\nCOMMIT;"
    lines = sql(script, database="a.db")
    errors = [line for line in lines if line.startswith("!")]
    assert reason in errors[0] and not any("transaction" in error for error in errors), errors
    assert [line for line in lines if line not in errors] == 2 * sql(EVERYTHING, database="a.db")


def test_two_kinds_migrate_as_the_docs_say(expect):
    cases = cases_in(ROOT / "docs/sql-scripts.md")
    move = next(case.script for case in cases if "numbered" in case.script)
    counts = "SELECT count(*) FROM ticks UNION ALL SELECT count(*) FROM numbered;"
    script = f"{SCHEMA}{SMALL}{OBSTACLES['two kinds'][0]}\n{move}{MIGRATE}{KIND}{counts}"
    expect(script, "table|1", "1", "3")


def test_without_the_extension_nothing_changes(sql):
    before = sql(SCHEMA + SMALL + EVERYTHING, database="a.db")
    assert "load the extension first" in sql(MIGRATE, database="a.db", load=False)[0]
    assert sql(EVERYTHING, database="a.db") == before


def test_it_is_part_of_an_open_transaction(sql, expect):
    """A refusal keeps the transaction's earlier work, and a rollback undoes a success."""
    script = f"{SCHEMA}{SMALL}BEGIN;\n{MIGRATE}{KIND}ROLLBACK;\n{KIND}SELECT count(*) FROM ticks;"
    expect(script, "table|1", "view|0", "3", database="a.db")
    sql(f"BEGIN;\n{OBSTACLES['two kinds'][0]}\n{MIGRATE}COMMIT;", database="a.db")
    expect("SELECT count(*) FROM ticks;", "4", database="a.db")


@pytest.mark.parametrize("failure", [OBSTACLES["two kinds"][0], "ROLLBACK;"])
def test_a_program_that_ignores_errors_loses_no_row(sql, expect, failure):
    """It runs the statements one by one. The ROLLBACK stands for a disk that fills in the copy."""
    script = re.sub(r"\n?; (?=[A-Z])", ";\n", (ROOT / "sql/migrate.sql").read_text())
    script = script.replace("INSERT INTO main.", f"{failure}\nINSERT INTO main.")
    sql(SCHEMA + SMALL + failure + "\n" + script, database="a.db")
    expect("SELECT count(*) FROM tick_rows WHERE symbol = 'A';", "3", database="a.db")


def limit_file_size(size):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return {"preexec_fn": limit, "restore_signals": False}


@pytest.mark.parametrize("disk", ["pages", "delete", "wal"])
def test_a_full_disk_leaves_all_or_nothing(sql, tmp_path, disk):
    """Each try has more room. The cache is tiny, so that writes fail before the commit too."""
    mode = "wal" if disk == "wal" else "delete"
    setup = f"PRAGMA page_size = 1024;\n{SCHEMA}{HISTORIES['several blocks']}\n{ROLLUP}VACUUM;"
    assert sql(f"{setup}\nPRAGMA journal_mode = {mode};", database="a.db") == [mode]
    before, rows = sql(EVERYTHING, database="a.db"), sql(ROWS, database="a.db")
    pages = (tmp_path / "a.db").stat().st_size // 1024
    tight = "PRAGMA cache_size = 1;\nPRAGMA secure_delete = ON;"
    least = 32 if disk == "wal" else pages
    for room in (least + step * step for step in range(30)):
        copy = shutil.copy(tmp_path / "a.db", tmp_path / f"{room}.db")
        most = f"PRAGMA max_page_count = {room if disk == 'pages' else 10**6};"
        limit = {} if disk == "pages" else limit_file_size(room * 1024)
        lines = sql(f"{tight}\n{most}\n{MIGRATE}", database=copy, **limit)
        errors = [line for line in lines if line.startswith("!")]
        if not errors:
            break
        assert sql(EVERYTHING, database=copy) == before, errors
        # Late in the script, some shells report only that the transaction's table has gone.
        assert "disk" in errors[0] or (room > least and "no such table" in errors[0]), errors
    assert room > least and sql(KIND + ROWS, database=copy) == ["table|1", *rows]


@pytest.mark.parametrize("load", [True, False])
def test_the_old_scripts_lose_nothing_afterwards(sql, expect, load):
    expect(SCHEMA + SMALL + ROLLUP + MIGRATE, database="a.db")
    sql(SCHEMA + ROLLUP + MIGRATE, database="a.db", load=load)
    script = f"""INSERT INTO ticks VALUES ('A', 4, 15);
{KIND}SELECT count(*) FROM ticks;
.parameter set :symbol "'A'"
.parameter set :from 0
.parameter set :until 5000
.read sql/rollup_range.sql"""
    expect(script, "table|1", "4", "14", database="a.db")
