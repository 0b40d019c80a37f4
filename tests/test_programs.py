"""The tests that are written in C. Each takes the library, and prints what went wrong."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from shell import BUILD, LIBRARY, ROOT, SQLITE, subject_files

PROGRAMS = [path.relative_to(ROOT).with_suffix("") for path in subject_files("*.c")]


def environment():
    """With SQLITE=prefix/bin/sqlite3, the programs run on that prefix's library too."""
    folder = Path(shutil.which(SQLITE)).parent.parent / "lib"
    if os.sep in SQLITE and (folder / "libsqlite3.so.0").exists():
        return {**os.environ, "LD_LIBRARY_PATH": str(folder)}
    return None


def run(program):
    return subprocess.run(
        [BUILD / program, LIBRARY],
        cwd=ROOT,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )


@pytest.fixture(scope="module")
def runs(request):
    """They take most of the time, so those that were picked run side by side."""
    picked = [item for item in request.session.items if item.originalname == "test_program"]
    programs = [item.callspec.params["program"] for item in picked]
    pool = ThreadPoolExecutor(os.cpu_count())
    yield {program: pool.submit(run, program) for program in programs}
    pool.shutdown(cancel_futures=True)


@pytest.mark.parametrize("program", PROGRAMS, ids=str)
def test_program(program, runs):
    done = runs[program].result()
    assert done.returncode == 0 and not done.stderr, done.stdout + done.stderr
    if done.stdout.startswith("skipped: "):
        pytest.skip(done.stdout.removeprefix("skipped: "))
