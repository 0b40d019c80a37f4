"""Loading the library: under another name, and more than once."""

import shutil

from shell import LIBRARY

PRICES = "(VALUES (7), (1), (5), (3), (6), (4))"


def test_a_renamed_library(expect, tmp_path):
    renamed = shutil.copy(LIBRARY, tmp_path / f"libprofit-1.2{LIBRARY.suffix}")
    expect(f".load '{renamed}'\nSELECT max_profit(column1) FROM {PRICES};", "7", load=False)


def test_a_second_load_on_every_row(expect):
    expect(
        f"SELECT max_profit(column1), count(load_extension('build/max_profit')) FROM {PRICES};",
        "7|0",
    )


def test_a_second_load_leaves_an_open_store_alone(expect, tmp_path):
    """With rows that are not yet written, and from another copy of the library too."""
    copy = shutil.copy(LIBRARY, tmp_path / f"copy{LIBRARY.suffix}")
    expect(
        f"""CREATE VIRTUAL TABLE ticks USING max_profit_store;
        BEGIN;
        INSERT INTO ticks(day, price) VALUES (2, 1), (1, 7), (3, 5);
.load build/max_profit
        INSERT INTO ticks(day, price) VALUES (4, 3), (5, 6);
.load '{copy}'
        SELECT max_profit(block) FROM max_profit_blocks('ticks');
        INSERT INTO ticks(day, price) SELECT day + 5, coalesce(load_extension('{copy}'), price) FROM ticks;
        COMMIT;
        SELECT count(*), max_profit(price), count(load_extension('build/max_profit')) FROM ticks;""",
        "7",
        "10|15|0",
    )
