"""The README's commands, and the routes of docs/install.md that need no Python package."""

import os
import re
from pathlib import Path

import shell

PAGE = "docs/install.md"


def test_readme_commands(site):
    (site.tree / "prices.csv").write_text("Date,Close\n2024-01-02,1\n2024-01-03,5\n")
    (commands,) = site.examples("README.md", "max_profit")
    done = site.attempt(commands)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Profit: 4\n" in done.stdout and re.search(r"(?m)^\d+ passed, 0 failed$", done.stdout)
    assert site.run("rm prices.csv; git status --porcelain") == ""


def test_installed_library(site):
    (example,) = site.examples(PAGE, "The shell")
    assert site.run(example) == "7"


def test_destdir_and_uninstall(site):
    stage = site.home / "a stage"
    variables = f"PREFIX=/opt/mp DESTDIR='{stage}'"
    site.run(f"make install {variables}")
    assert (stage / "opt/mp/lib/max_profit.so").exists()
    assert (stage / "opt/mp/share/max_profit/sql/recipes/trades.sql").exists()
    site.run(f"make uninstall {variables}")
    assert [path for path in stage.rglob("*") if path.is_file()] == []


def test_exports_its_entry_points_and_needs_only_libc(site):
    site.run("make")
    exports = site.run("nm -D --defined-only -j build/max_profit.so | xargs")
    assert exports == "sqlite3_extension_init sqlite3_maxprofit_init"
    assert site.run("objdump -p build/max_profit.so | grep NEEDED | xargs") == "NEEDED libc.so.6"


def test_linked_in_it_leaves_the_common_entry_point_to_others(site):
    site.run("make; cc -DSQLITE_CORE -Iext -c build/max_profit.c -o build/linked.o")
    assert site.run("nm -g --defined-only -j build/linked.o | xargs") == "sqlite3_maxprofit_init"


def test_two_file_source_linked(site):
    assert site.run(site.examples(PAGE, "C")[0]) == "7"


def test_two_file_source_linked_keeps_the_order(site, tmp_path):
    """The bare call's guard uses parts of SQLite's interface that nothing else does."""
    oldest = Path(os.environ["ENVS"], "sqlite-3.31/src")
    site.run(f"""make dist; cd build/dist
        cc -w -DSQLITE_CORE -I. -I'{oldest}' '{oldest}/shell.c' ../../tests/install/linked.c max_profit.c \\
          '{oldest}/sqlite3.o' -lm -pthread -o ../shell""")
    linked = str(site.tree / "build/shell")
    for path in sorted((shell.ROOT / "tests/order").glob("*.sql")):
        cases = shell.cases_in(path)
        (tmp_path / path.stem).mkdir()
        for case, output in zip(cases, shell.run_cases(cases, tmp_path / path.stem, linked)):
            if case.runs_on(linked):
                shell.check(case.script, output, case.expected)


def test_two_file_source_loaded(site):
    line = re.search(r"\| `(cc .*?)` \|", (site.tree / PAGE).read_text())[1]
    query = "SELECT max_profit(column1) FROM (VALUES (1), (5))"
    script = f"make dist; cd build/dist; {line}; sqlite3 :memory: '.load ./max_profit' '{query}'"
    assert site.run(script) == "4"


def test_a_loose_build_does_not_load(site):
    """Whichever of the two refuses it, the compiler or the library."""
    done = site.attempt("""make dist
        clang -O1 -shared -fPIC -funsafe-math-optimizations build/dist/max_profit.c -o build/loose.so
        sqlite3 :memory: '.load build/loose'""")
    assert "would give wrong numbers" in done.stderr


def test_archive(site):
    assert site.run("make dist; tar -tzf build/dist/max_profit-*.tar.gz") == "max_profit.so"


def test_too_old_a_sqlite_is_refused_by_name(site):
    done = site.attempt(
        f"make; '{os.environ['ENVS']}/too-old/bin/sqlite3' :memory: '.load build/max_profit'"
    )
    assert re.search(r"max_profit: SQLite 3\.13\.\d+ is too old; use 3\.31\.0", done.stderr)
