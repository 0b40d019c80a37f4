"""The check that `make lint` runs on includes."""

import subprocess

import pytest
from shell import ROOT

ORDER = "base trading sqlite sqlite/tables sqlite/store"
LATER = "may include only the folders before it"


@pytest.mark.parametrize(
    ("includes", "complaint"),
    [
        ({"trading/a.c": '"../base/task.h"'}, ""),
        ({"sqlite/store/a.c": '"../../base/task.h"', "sqlite/store/b.c": '"../api.h"'}, ""),
        ({"sqlite/store/a.c": "<sqlite3.h>"}, ""),
        ({"base/a.c": '"../trading/rules.h"'}, LATER),
        ({"base/a.c": '"../max_profit.h"'}, LATER),
        ({"sqlite/a.c": '"store/shadow.h"'}, LATER),
        ({"sqlite/tables/a.c": '"../store/shadow.h"'}, LATER),
        ({"base/a.c": '"b.h"', "base/b.h": '"a.h"'}, "make a circle"),
        ({"base/a.c": '"b.h"', "base/b.c": '"c.h"', "base/c.c": '"a.h"'}, "make a circle"),
        ({"trading/a.c": "<sqlite3.h>"}, "only sqlite/ may know SQLite"),
        ({"misc/a.c": "<math.h>"}, "misc/ is not one of"),
    ],
)
def test_includes_point_one_way(tmp_path, includes, complaint):
    sources = [tmp_path / "ext" / name for name in includes]
    for source, header in zip(sources, includes.values()):
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(f"#include {header}\n")
    check = ["awk", "-v", f"order={ORDER}", "-f", ROOT / "tests/lint/includes.awk"]
    done = subprocess.run([*check, *sources], capture_output=True, text=True, check=False)
    assert complaint in done.stdout and done.returncode == bool(complaint)
