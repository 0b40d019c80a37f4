"""The Python package, by each route of docs/install.md."""

import json
import random
import shlex
import socket
import sqlite3
import subprocess
import time
import urllib.parse
import urllib.request
import zipfile
from contextlib import closing

import pytest

PAGE = "docs/install.md"
QUERY = "SELECT max_profit(value, key, 'fee', :fee) FROM json_each('[7, 1, 5, 3, 6, 4]')"
LOADED = """import sqlite3, sqlite_max_profit
db = sqlite3.connect(':memory:')
sqlite_max_profit.load(db)
"""


@pytest.fixture(scope="module")
def python(site):
    """With the wheel installed, which the system's own Python and setuptools build."""
    python = site.new_python("with-wheel")
    site.run("export PYTHON=/usr/bin/python3\n" + site.examples(PAGE, "Python")[0], python)
    (python / "bin/sqlite-utils").write_text('#!/bin/sh\nexec python -m sqlite_utils "$@"\n')
    (python / "bin/sqlite-utils").chmod(0o755)
    return python


def evaluate(site, python, code):
    return site.run(f"cd /; python -c {shlex.quote(code)}", python)


def test_wheel(site, python):
    (wheel,) = site.tree.glob("build/dist/*.whl")
    version = evaluate(
        site, python, LOADED + "print(*db.execute('SELECT max_profit_version()').fetchone())"
    )
    assert wheel.name.startswith(f"sqlite_max_profit-{version}-py3-none-linux_")
    assert "sqlite_max_profit/py.typed" in zipfile.ZipFile(wheel).namelist()
    assert site.run("git status --porcelain --ignored -- ext") == ""


def test_pandas(site, python):
    assert evaluate(site, python, site.examples(PAGE, "Python")[1]) == "7"


def test_loading_is_left_off(site, python):
    code = LOADED + "db.load_extension(sqlite_max_profit.loadable_path())"
    assert "not authorized" in site.attempt(f"python -c {shlex.quote(code)}", python).stderr


def test_a_python_that_cannot_load_extensions(site, python):
    code = "import sqlite_max_profit; sqlite_max_profit.load(object())"
    error = site.attempt(f"python -c {shlex.quote(code)}", python).stderr
    assert "cannot load extensions" in error and "--enable-loadable-sqlite-extensions" in error


def test_pip_from_git(site):
    python = site.new_python("from-git")
    source = f"git+file://{site.tree}#subdirectory=ext/python"
    site.run(f"cd /; python -m pip install --no-index --no-build-isolation '{source}'", python)
    assert (
        evaluate(site, python, LOADED + f"print(*db.execute({QUERY!r}, {{'fee': 0}}).fetchone())")
        == "7"
    )


def test_sqlite_utils(site, python):
    assert site.run(site.examples(PAGE, "Datasette and sqlite-utils")[0], python) == "7"


def fetch_when_up(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(300):
        try:
            with direct.open(url, timeout=10) as response:
                return json.load(response)
        except urllib.error.URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.1)
    raise TimeoutError(url)


def test_datasette(site, python):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [python / "bin/python", "-m", "datasette", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=site.home, stderr=subprocess.DEVNULL) as server:
        try:
            parameters = urllib.parse.urlencode({"sql": QUERY, "fee": 0})
            assert fetch_when_up(f"http://127.0.0.1:{port}/_memory.json?{parameters}")["rows"] == [
                [7]
            ]
        finally:
            server.terminate()


def test_dask_equals_one_database(site, python):
    rng = random.Random(5)
    rows = [(day, day / 8 + rng.randint(0, 40) / 4) for day in range(2000)]
    shards = {f"shard {start}.db": rows[start : start + 500] for start in (1500, 0, 1000, 500)}
    for name, part in {"whole.db": rows, **shards}.items():
        with closing(sqlite3.connect(site.home / name)) as db, db:
            db.execute("CREATE TABLE ticks(day, price)")
            db.executemany("INSERT INTO ticks VALUES (?, ?)", part)
    query = "SELECT max_profit(price, day, 'fee', 1.5) FROM ticks"
    whole = site.run(f"""sqlite3 ../whole.db '.load build/max_profit' "{query}" """)
    files = shlex.join(f"../{name}" for name in shards)
    assert (
        float(site.run(f"python docs/examples/shards.py --fee 1.5 {files}", python))
        == float(whole)
        > 0
    )
