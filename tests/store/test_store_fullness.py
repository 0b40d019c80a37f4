"""Whatever the order of writes and deletes, a store's blocks stay reasonably full."""

import pytest

NARROW = "price"
# So many reals that do not scale fill a block with one chunk, or with two.
WIDE = "a, b, c, d, e, f, g, h"
MIDDLING = "a, b, c, d"


def row(columns, day):
    scale = "100.0" if columns == NARROW else "7.1"
    values = [f"({day}) * ({day} + {i}) % 1009 / {scale}" for i in range(columns.count(",") + 1)]
    return f"'A', {day}, {', '.join(values)}"


def load(columns, start, stop):
    return f"""WITH RECURSIVE n(i) AS (VALUES ({start}) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {stop})
        INSERT INTO t SELECT {row(columns, "i")} FROM n;\n"""


def check(sql, columns, script, days, rows_a_block):
    rows, blocks, verdict = (
        sql(f"""CREATE VIRTUAL TABLE t USING max_profit_store(symbol, day, {columns});
        {script}
        SELECT group_concat(day) FROM t; SELECT count(*) - 1 FROM t_blocks; PRAGMA integrity_check;""")
    )
    assert rows == ",".join(map(str, sorted(days))) and verdict == "ok"
    assert int(blocks) <= 2 + len(days) / rows_a_block


@pytest.mark.parametrize(
    ("columns", "loaded", "added", "rows_a_block"),
    [
        (NARROW, 1000, range(1600, 1000, -1), 512),
        (NARROW, 4096, range(4400, 4096, -1), 512),
        (NARROW, 1000, [9000, *range(1001, 1600)], 512),
        (WIDE, 256, range(600, 256, -1), 128),
        (WIDE, 256, range(-1, -300, -1), 128),
        (MIDDLING, 256, range(-1, -300, -1), 128),
    ],
)
def test_a_row_for_each_statement(sql, columns, loaded, added, rows_a_block):
    inserts = "".join(f"INSERT INTO t VALUES ({row(columns, day)});\n" for day in added)
    check(sql, columns, load(columns, 0, loaded) + inserts, [*range(loaded), *added], rows_a_block)


@pytest.mark.parametrize("first", [0, 9000], ids=["from the start", "without the first blocks"])
@pytest.mark.parametrize("steps", [[40_000], range(40_000, 0, -2000), range(2000, 40_001, 2000)])
def test_thinning_out(sql, first, steps):
    size = 40_000 // len(steps)
    script = load(NARROW, 0, 40_000) + f"DELETE FROM t WHERE day < {first};"
    for end in steps:
        script += f"DELETE FROM t WHERE day >= {end - size} AND day < {end} AND day % 100;\n"
    check(sql, NARROW, script, range(first, 40_000, 100), 256)
