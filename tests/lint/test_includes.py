"""The check that `make lint` runs on includes."""

import subprocess

import pytest
from shell import ROOT


@pytest.mark.parametrize(
    ("folder", "line", "complaint"),
    [
        ("engine", '#include "../base/task.h"', ""),
        ("base", '#include "../engine/rules.h"', "may include only the folders before it"),
        ("base", '#include "../max_profit.h"', "may include only the folders before it"),
        ("engine", "#include <sqlite3.h>", "only sqlite/ may know SQLite"),
        ("misc", "", "misc/ is not one of"),
    ],
)
def test_includes_point_one_way(tmp_path, folder, line, complaint):
    source = tmp_path / folder / "a.c"
    source.parent.mkdir()
    source.write_text(line + "\n")
    check = ["awk", "-v", "order=base engine sqlite", "-f", ROOT / "tests/lint/includes.awk"]
    done = subprocess.run([*check, source], capture_output=True, text=True, check=False)
    assert complaint in done.stdout and done.returncode == bool(complaint)
