"""Runs SQL in the sqlite3 shell, and checks scripts that state their own results.

In such a script, blank lines separate cases. After a statement, `--> row` gives a row that it
must print, and `--! text` an error, in which ` ... ` stands for any text. Other output fails.
A case with a comment such as `-- Needs SQLite 3.38` is left out on older versions, and one that
`Needs threads` where SQLite has none.
"""

import functools
import math
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("BUILD", "build")
LIBRARY = ROOT / os.environ.get("LIBRARY", "build/max_profit.so")
SQLITE = os.environ.get("SQLITE", "sqlite3")
if os.sep in SQLITE:
    SQLITE = str(Path(SQLITE).absolute())
SUBJECTS = re.search(r"SUBJECTS := (.*)", (ROOT / "tests/tests.mk").read_text())[1].split()

ERROR = re.compile(r"^(?:Runtime error|Parse error|Error)(?::? near line \d+[^:]*)?: ")
REAL = re.compile(r"-?\d+\.\d+(e[-+]\d+)?")
NEXT_CASE = "(next case)"
NEEDS = re.compile(r"(?im)--.*\bneeds SQLite (3\.\d+)")


def environment():
    """A sanitizer's runtime must load before anything else in a shell built without it."""
    preload = os.environ.get("SHELL_PRELOAD")
    return {**os.environ, "LD_PRELOAD": preload} if preload else dict(os.environ)


def as_version(text):
    return tuple(map(int, text.split(".")))


@functools.cache
def version(sqlite=SQLITE):
    """Such as (3, 40, 1)."""
    return as_version(subprocess.check_output([sqlite, "-version"], text=True).split()[0])


@functools.cache
def has_threads(sqlite):
    asked = subprocess.check_output(
        [sqlite, "-list", "-noheader", ":memory:", "PRAGMA threads = 1"]
    )
    return asked.strip() == b"1"


def lay_out(folder, library=LIBRARY):
    """Makes `folder` look like the top of a built tree, so that examples run as written."""
    (folder / "build").mkdir(exist_ok=True)
    links = {name: ROOT / name for name in ("docs", "sql", "tests")}
    links[f"build/{library.name}"] = library
    for name, target in links.items():
        if not (folder / name).exists():
            (folder / name).symlink_to(target)
    return folder


def run(
    script,
    folder,
    database=":memory:",
    load=True,
    timeout=120,
    sqlite=SQLITE,
    library=LIBRARY,
    **options,
):
    """The lines that the shell prints. An error becomes `! message`."""
    if version(sqlite) < (3, 32):  # its .import has no options
        script = re.sub(r"(?m)^\.import --csv (.*)", r".mode csv\n.import \1\n.mode list", script)
    start = [".nullvalue NULL"]
    if "LOCALE_EXTENSION" in os.environ:
        start.append(f".load {ROOT / os.environ['LOCALE_EXTENSION']}")
    if load:
        start.append(".load build/max_profit")
    variables = environment()
    if "preexec_fn" in options:
        # A limit on the size of files would tear the counters of `make coverage`.
        variables |= {"GCOV_PREFIX": str(folder), "GCOV_ERROR_FILE": os.devnull}
    done = subprocess.run(
        [sqlite, "-batch", "-list", "-noheader", "-init", os.devnull, str(database)],
        input="\n".join([*start, script, ""]).encode(),
        cwd=lay_out(folder, library),
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=timeout,
        check=False,
        **options,
    )
    output = done.stdout.decode()
    assert done.returncode in (0, 1) and "Sanitizer" not in output, output
    assert ": runtime error:" not in output, output
    return [ERROR.sub("! ", line) for line in output.splitlines()]


def quote(text):
    return "'" + text.replace("'", "''") + "'"


def same_value(got, want):
    """Shells print reals with 15 or 17 digits. An integer never passes for a real."""
    if REAL.fullmatch(got) and REAL.fullmatch(want):
        return math.isclose(float(got), float(want), rel_tol=1e-14)
    return got == want


def same_line(got, want):
    if want.startswith("! "):
        pattern = ".*".join(re.escape(part) for part in want[2:].split(" ... "))
        return got.startswith("! ") and re.search(pattern, got) is not None
    cells = got.split("|"), want.split("|")
    return len(cells[0]) == len(cells[1]) and all(map(same_value, *cells))


def check(script, got, want):
    agree = len(got) == len(want) and all(map(same_line, got, want))
    assert agree, "\n".join([script, "expected:", *want, "got:", *got])


@dataclass
class Case:
    line: int
    script: str

    @property
    def expected(self):
        marks = re.findall(r"^--([>!]) ?(.*)$", self.script, re.MULTILINE)
        return [text if mark == ">" else f"! {text}" for mark, text in marks]

    def runs_on(self, sqlite):
        if "Needs threads" in self.script and not has_threads(sqlite):
            return False
        return all(as_version(needed) <= version(sqlite) for needed in NEEDS.findall(self.script))


def cases_in(path):
    """The cases of a .sql file, or of the sql blocks of a Markdown page."""
    text = path.read_text(encoding="utf-8")
    pattern = r"(?s)```sql\n(.*?)```" if path.suffix == ".md" else r"((?:.+\n)+)"
    return [Case(text.count("\n", 0, m.start(1)) + 1, m[1]) for m in re.finditer(pattern, text)]


def run_cases(cases, folder, sqlite=SQLITE, library=LIBRARY):
    """All in one session, so that a case can use the tables of those before it."""
    texts = [case.script if case.runs_on(sqlite) else "" for case in cases]
    lines = run(f"\n.print {NEXT_CASE}\n".join(texts), folder, sqlite=sqlite, library=library)
    outputs = [[]]
    for line in lines:
        if line == NEXT_CASE:
            outputs.append([])
        else:
            outputs[-1].append(line)
    assert len(outputs) == len(cases), "\n".join(lines)
    return outputs


def subject_files(pattern):
    """The files that match, in the folders of `make test`."""
    return [path for name in SUBJECTS for path in sorted((ROOT / "tests" / name).glob(pattern))]


def scripts():
    """Every file that has cases, with them."""
    patterns = ["sql/recipes/*.sql", "*.md", "docs/*.md"]
    paths = subject_files("*.sql") + [path for each in patterns for path in sorted(ROOT.glob(each))]
    return {path: cases_in(path) for path in paths}
