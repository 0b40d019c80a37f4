"""The two-file source, appended to the sqlite3.c of the oldest and the newest SQLite."""

import os
import re
from pathlib import Path

import pytest

SOURCES = {
    "oldest": Path(os.environ["ENVS"], "sqlite-3.31/src"),
    "newest": Path(os.environ["ENVS"], "nodejs/node_modules/better-sqlite3/deps/sqlite3"),
}
# Names of the C library and of SQLite's interface, which sqlite3.c defines again on some systems.
SHARED = re.compile(
    r"(sqlite3|SQLITE)_.*|U?INT\d+_(MAX|MIN)|_WIN32|offsetof|double|float|fabs|isnan|memcpy"
)
# A line that starts in the first column declares its last name before a bracket or the like.
DECLARED = re.compile(
    r"(?m)^(?=[A-Za-z}])[\w *}]*?(?:\(\*)?\b(?!struct\b)(\w+)\)? *(?:[=\[{;]|\((?!\*))"
)
NOT_CODE = re.compile(r"""(?s)/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")

pytestmark = pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)


def test_it_builds_and_answers(site, source):
    site.run(f"cp '{source}'/sqlite3*.[ch] .")
    try:
        assert site.run(site.examples("docs/install.md", "C")[1].replace("-O2", "-Werror")) == "7"
    finally:
        site.run("rm sqlite3*.[ch]")


def test_no_name_is_shared(site, source):
    """In any branch of an #if. The compiler sees only its own system's, and would pass two static
    variables of one name, or a macro that rewrites one of our words."""
    site.run("make dist")
    ours, theirs = (
        NOT_CODE.sub(" ", path.read_text())
        for path in (site.tree / "build/dist/max_profit.c", source / "sqlite3.c")
    )
    our_names, their_names = set(DECLARED.findall(ours)), set(DECLARED.findall(theirs))
    their_macros = set(re.findall(r"(?m)^ *# *define +(\w+)", theirs))
    assert "sqlite3_maxprofit_init" in our_names and "MIN" in their_macros
    assert {"Window", "sumStep", "winOpen", "fts5ApiRowid", "aJournalMagic"} <= their_names
    clashes = our_names & their_names | set(re.findall(r"\w+", ours)) & their_macros
    assert sorted(name for name in clashes if not SHARED.fullmatch(name)) == []
