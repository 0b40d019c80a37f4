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
