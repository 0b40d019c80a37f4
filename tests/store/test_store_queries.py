"""How a store is read: the plans of joins, ranges beside damage, and attached databases."""

import pytest
import shell

SERIES = "WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 29999)"
VENUES = """CREATE VIRTUAL TABLE t USING max_profit_store(symbol, day, price, venue);
    INSERT INTO t(day, price, venue) VALUES (1, 7, 1), (2, 1, 2), (3, 5, 1), (4, 3, 2), (5, 6, 1), (6, 4, 2);"""
ANALYSES = pytest.mark.parametrize("analyze", ["", "ANALYZE;"])


@ANALYSES
@pytest.mark.parametrize("key", ["INTEGER PRIMARY KEY", "UNIQUE", ""])
@pytest.mark.parametrize("join", ["t JOIN venues", "venues JOIN t"])
def test_a_join_to_a_lookup_table_keeps_the_order(expect, analyze, key, join):
    script = f"""{VENUES} CREATE TABLE venues(id {key}, lit); INSERT INTO venues VALUES (1, 1), (2, 1);
        {analyze} SELECT max_profit(price) FROM {join} ON id = venue WHERE lit;"""
    expect(script, "7")


@ANALYSES
def test_an_or_keeps_its_order(expect, analyze):
    conditions = [
        "(day = 5 AND price > 0) OR (day = 3 AND price > 0)",
        "(symbol = '' AND day = 5 AND tiebreak = 0) OR (symbol = '' AND day = 3 AND tiebreak = 0)",
        "day BETWEEN 5 AND 5.5 OR day BETWEEN 3 AND 3.5",
        "(symbol >= '' AND day = 5) OR (symbol < 'A' AND day = 3)",
    ]
    queries = "".join(f"SELECT group_concat(day) FROM t WHERE {each};" for each in conditions)
    expect(VENUES + analyze + queries, *["3,5"] * len(conditions))


@ANALYSES
@pytest.mark.parametrize("join", ["w JOIN t", "t JOIN w", "w LEFT JOIN t"])
def test_a_join_with_an_or_of_times_keeps_its_order(expect, analyze, join):
    conditions = [
        "day = 5 OR day = 3",
        "day = late OR day = early",
        "day BETWEEN 5 AND 5.5 OR day BETWEEN 3 AND 3.5",
        "(day = 5 AND tiebreak = 0) OR (day = 3 AND tiebreak = 0)",
    ]
    query = f"SELECT group_concat(day) FROM {join} ON symbol = name AND"
    script = f"{VENUES} CREATE TABLE w AS SELECT '' AS name, 3 AS early, 5 AS late; {analyze}"
    expect(script + "".join(f"{query} ({each});" for each in conditions), *["3,5"] * 4)


def damaged(limit):
    """Symbols A, B and C, of which B has many blocks. All of B's are spoiled, or those of a LIMIT."""
    return f"""CREATE VIRTUAL TABLE t USING max_profit_store;
        {SERIES} INSERT INTO t SELECT 'B', 1700000000000000000 + i, i * i % 1009 FROM n;
        INSERT INTO t VALUES ('A', 1, 1), ('A', 2, 4), ('C', 1, 1), ('C', 2, 6);
        CREATE TABLE starts AS SELECT min(day) AS day, max(day) AS last, key
        FROM (SELECT day, (SELECT max(key) FROM t_blocks WHERE key <= max_profit_key) AS key FROM t WHERE symbol = 'B')
        GROUP BY key ORDER BY key {limit};
.output /dev/null
.dbconfig defensive off
.output
        UPDATE t_blocks SET block = x'00' WHERE key IN (SELECT key FROM starts);\n"""


@pytest.mark.parametrize("order", ["", "ORDER BY symbol DESC, day DESC"])
def test_the_neighbours_of_a_damaged_symbol_can_be_read(expect, order):
    sums = {
        "= 'A'": "5",
        "< 'B'": "5",
        "<= 'A'": "5",
        "= 'C'": "7",
        ">= 'C'": "7",
        "GLOB 'C*'": "7",
    }
    queries = [
        f"SELECT sum(price) FROM (SELECT * FROM t WHERE symbol {each} {order} LIMIT 9);"
        for each in sums
    ]
    script = f"""{damaged("")} {" ".join(queries)}
        SELECT max_profit(block) FROM max_profit_blocks('t') WHERE symbol IN ('A', 'C') GROUP BY symbol;
        SELECT price FROM t WHERE (symbol, day) > ('C', 1) ORDER BY symbol, day LIMIT 10;
        SELECT count(*) FROM t WHERE symbol = 'B';"""
    expect(script, *sums.values(), "3", "5", "6", "! damaged")


@pytest.mark.parametrize("order", ["", "ORDER BY day DESC"])
def test_the_times_around_a_damaged_block_can_be_read(expect, order):
    rows = "SELECT day FROM t WHERE symbol = 'B' AND day"
    script = f"""{damaged("LIMIT 1 OFFSET 2")}
        SELECT count(*) = (SELECT day - 1700000000000000000 FROM starts)
        FROM ({rows} < (SELECT day FROM starts) {order} LIMIT -1);
        SELECT count(*) = (SELECT 1700000000000029998 - last FROM starts)
        FROM ({rows} > (SELECT last + 1 FROM starts) {order} LIMIT -1);
        {rows} = (SELECT last FROM starts);"""
    expect(script, "1", "1", "! damaged")


ARCHIVE = """CREATE VIRTUAL TABLE ticks USING max_profit_store;
    INSERT INTO ticks(day, price) VALUES (1, 1), (2, 4);"""


def test_a_view_in_an_attached_database_names_its_schema(expect):
    view = "CREATE VIEW best AS SELECT max_profit(block) FROM max_profit_blocks('ticks') WHERE schema = 'old';"
    expect(ARCHIVE + view, database="old.db")
    script = f"""{ARCHIVE} DELETE FROM ticks; ATTACH 'old.db' AS old; PRAGMA trusted_schema = ON;
        SELECT * FROM old.best;"""
    expect(script, "3")


def test_a_view_in_an_attached_database_cannot_read_the_wrong_store(expect):
    view = "CREATE VIEW best AS SELECT max_profit(block) FROM max_profit_blocks('ticks');"
    expect(ARCHIVE + view, database="old.db")
    script = f"""ATTACH 'old.db' AS old; PRAGMA trusted_schema = ON; SELECT * FROM old.best;
        {ARCHIVE.replace("INTO ticks", "INTO main.ticks")}\nSELECT * FROM old.best;"""
    expect(script, "3", "! more than one database has a store named 'ticks'")


def test_a_period_is_read_without_the_others(expect):
    query = "SELECT count(*) FROM max_profit_blocks('t', NULL, NULL, 100) WHERE period"
    script = f"""{damaged("LIMIT 1 OFFSET 2")}
        {query} = 1700000000000000100;\n{query} IN (0, 1700000000000029900);\n{query} > 0;"""
    expect(script, "1", "3", "! damaged")


@pytest.mark.parametrize(
    ("times", "other", "same"),
    [
        (("'2024-01-02'", "'2024-01-03'"), "'2024-01-03T00:00Z'", "'2024-01-03'"),
        ((1, 2), "'2'", 2),
    ],
)
@pytest.mark.parametrize("op", ["!=", "IS NOT"])
def test_not_equal_is_right_or_refused(expect, times, other, same, op):
    queries = f"""SELECT count(*) FROM given CROSS JOIN t ON time {op} day;
        SELECT count(*) FROM given CROSS JOIN t LEFT JOIN w ON day {op} time;"""
    script = f"""CREATE VIRTUAL TABLE t USING max_profit_store;
        INSERT INTO t(day, price) VALUES ({times[0]}, 1), ({times[1]}, 2);
        CREATE TABLE w AS SELECT 1 AS x; CREATE TABLE given AS SELECT {other} AS time;
        {queries}\nUPDATE given SET time = {same};\n{queries}"""
    refused = ["! cannot be trusted with != ... give it as it is stored"] * 2
    expect(script, *(refused if shell.version() < (3, 51, 2) else ["1", "2"]), "1", "2")


def test_a_number_finds_the_symbols_that_another_connection_has_added(expect):
    query = "SELECT count(*) FROM t WHERE symbol = CAST(700 AS INTEGER);"
    script = f"""CREATE VIRTUAL TABLE t USING max_profit_store; INSERT INTO t VALUES ('700', 1, 1);
        {query} ATTACH 'shared.db' AS again; INSERT INTO again.t VALUES ('0700', 1, 1); {query}"""
    expect(script, "1", "2", database="shared.db")


def test_a_number_finds_the_symbols_that_a_transaction_adds_or_brings_back(expect):
    query = "SELECT count(*) FROM t WHERE symbol = CAST(700 AS INTEGER);"
    script = f"""CREATE VIRTUAL TABLE t USING max_profit_store; INSERT INTO t VALUES ('700', 1, 1);
        BEGIN; {query} INSERT INTO t VALUES ('0700', 1, 1); {query}
        SAVEPOINT s; DELETE FROM t WHERE symbol = '700'; INSERT INTO t VALUES ('9', 1, 1); {query}
        ROLLBACK TO s; {query} COMMIT;"""
    expect(script, "1", "2", "1", "2")


def test_the_last_symbols_are_read_without_the_others(expect):
    script = f"""{damaged("LIMIT 1 OFFSET 2")} SELECT max(symbol) FROM t;
        SELECT symbol, price FROM t ORDER BY symbol DESC, day DESC LIMIT 2;
        SELECT symbol, price FROM t WHERE symbol < 'B' ORDER BY symbol DESC, day LIMIT 1;"""
    expect(script, "C", "C|6", "C|1", "A|1")


def test_a_whole_key_is_found_without_the_other_rows_of_its_time(expect):
    query = "SELECT price FROM t WHERE symbol = 'B' AND day = 1 AND tiebreak"
    script = f"""CREATE VIRTUAL TABLE t USING max_profit_store;
        {SERIES} INSERT INTO t(symbol, day, price, tiebreak) SELECT 'B', 1, i * i % 1009, i FROM n;
.output /dev/null
.dbconfig defensive off
.output
        UPDATE t_blocks SET block = x'00' WHERE key = (SELECT key FROM t_blocks ORDER BY key LIMIT 1 OFFSET 3);
        {query} = 5;\n{query} = 29999;\n{query} > 29998;"""
    expect(script, "25", str(29999**2 % 1009), "! damaged")


def test_an_index_in_the_order_of_instants_needs_no_store_to_be_open(expect):
    tables = """CREATE VIRTUAL TABLE t USING max_profit_store; INSERT INTO t VALUES ('A', '2024-01-03', 1);
        CREATE TABLE signals(date, signal); CREATE INDEX by_date ON signals(date COLLATE max_profit_time);"""
    expect(tables, database="signals.db")
    script = """INSERT INTO signals VALUES ('2024-01-03T01:00+01:00', 'buy');
        SELECT signal FROM t LEFT JOIN signals INDEXED BY by_date ON day = date;"""
    expect(script, "buy", database="signals.db")


def test_texts_sort_as_their_full_spellings(expect):
    full = {
        "2024": "2024",
        "2024-01-03": "2024-01-03 00:00:00.000000000",
        " 2024-01-03": "2024-01-03 00:00:00.000000000",
        "2024-01-02 24:00": "2024-01-03 00:00:00.000000000",
        "2024-01-03 00:00:00.0000000000": "2024-01-03 00:00:00.000000000",
        "2024-01-03 00": "2024-01-03 00",
        "2024-01-03 00:00:00.5": "2024-01-03 00:00:00.500000000",
        "2024-01-03 00:00:00,50": "2024-01-03 00:00:00.500000000",
        "2024-01-03 00:00:00.25": "2024-01-03 00:00:00.250000000",
        "2024-01-03 01:00:00.25+01": "2024-01-03 00:00:00.250000000",
        "2024-01-03 01:00+01": "2024-01-03 00:00:00.000000000",
        "2024-01-03T00:30": "2024-01-03 00:30:00.000000000",
        "2024-01-03 00:45": "2024-01-03 00:45:00.000000000",
        "2024-02-31": "2024-02-31",
        "2024-02-31 00:00": "2024-02-31 00:00",
    }
    rows = ", ".join(map(str, full.items()))
    script = f"""WITH t(text, spelled) AS (VALUES {rows})
        SELECT count(*), total((a.text < b.text COLLATE max_profit_time) != (a.spelled < b.spelled)) FROM t a, t b;"""
    expect(script, f"{len(full) ** 2}|0.0")
