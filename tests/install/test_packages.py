"""The Python package, by each route of docs/install.md."""

import json
import os
import random
import shlex
import socket
import subprocess
import time
import urllib.parse
import urllib.request
import zipfile

import pytest
import shell

PAGE = "docs/install.md"
QUERY = "SELECT max_profit(value, key, 'fee', :fee) FROM json_each('[7, 1, 5, 3, 6, 4]')"
LOADED = """import sqlite3, sqlite_max_profit
db = sqlite3.connect(':memory:')
sqlite_max_profit.load(db)
"""
# From a store, by rows and by blocks. The scripts of sql/ must be there too.
ANSWERS = f"""{LOADED}
from importlib.resources import files
assert "max_profit_trades" in files("sqlite_max_profit").joinpath("sql/recipes/trades.sql").read_text()
db.execute("CREATE VIRTUAL TABLE store USING max_profit_store")
db.executemany("INSERT INTO store(day, price) VALUES (?, ?)", enumerate([7, 1, 5, 3, 6, 4]))
queries = ["max_profit(price) FROM store", "max_profit(block) FROM max_profit_blocks('store')"]
print(*{{db.execute("SELECT " + query).fetchone()[0] for query in queries}})
"""
OFFLINE = "--no-index --no-build-isolation"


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
    assert wheel.name.startswith(f"sqlite_max_profit-{version}-py3-none-manylinux_")
    assert "sqlite_max_profit/py.typed" in zipfile.ZipFile(wheel).namelist()
    assert site.run("git status --porcelain --ignored -- ext") == ""
    assert evaluate(site, python, ANSWERS) == "7"


def test_auditwheel_agrees_with_the_tag(site, python):
    (wheel,) = site.tree.glob("build/dist/*.whl")
    shown = site.run(f"'{os.environ['ENVS']}/python-3.9/bin/auditwheel' show '{wheel}' | xargs")
    assert f"consistent with the following platform tag: {wheel.stem.split('-')[-1]}." in shown


def test_source_package(site):
    """On the oldest Python, which must find all that it needs in the archive."""
    python = site.new_python("from-source", "python-3.9")
    site.run(f"make sdist; python -m pip install {OFFLINE} build/dist/sqlite_*.tar.gz", python)
    assert evaluate(site, python, ANSWERS) == "7"
    assert site.run("git status --porcelain --ignored -- ext") == ""


@pytest.mark.parametrize("mode", ["lenient", "strict"])
def test_editable_package(site, mode):
    python = site.new_python(f"editable-{mode}")
    options = f"{OFFLINE} --config-settings editable_mode={mode}"
    try:
        site.run(f"python -m pip install {options} -e ext/python", python)
        assert evaluate(site, python, ANSWERS) == "7"
        assert site.run("git status --porcelain -- ext") == ""
    finally:
        site.run("git clean -fdxq ext")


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
    site.run(f"cd /; python -m pip install {OFFLINE} '{source}'", python)
    assert evaluate(site, python, ANSWERS) == "7"


def test_sqlite_utils(site, python):
    assert site.run(site.examples(PAGE, "Datasette and sqlite-utils")[0], python) == "7"


@pytest.mark.parametrize("allowed", [True, False])
def test_a_plugin_leaves_loading_as_it_was(site, python, allowed):
    code = f"""import sqlite3, sqlite_max_profit._plugin
db = sqlite3.connect(":memory:")
db.enable_load_extension({allowed})
sqlite_max_profit._plugin.prepare_connection(db)
try:
    db.load_extension(sqlite_max_profit.loadable_path())
    print("allowed", *db.execute({QUERY!r}, {{"fee": 0}}).fetchone())
except sqlite3.OperationalError as error:
    print(error, *db.execute({QUERY!r}, {{"fee": 0}}).fetchone())"""
    assert evaluate(site, python, code) == ("allowed 7" if allowed else "not authorized 7")


HOSTS = {
    "sqlite-utils": """import sqlite_utils
for _ in range(3):
    print(*sqlite_utils.Database(memory=True).execute("SELECT 7").fetchone())""",
    "datasette": """import asyncio, datasette.app
for _ in range(3):
    database = datasette.app.Datasette().get_database("_memory")
    print(asyncio.run(database.execute("SELECT 7")).single_value())""",
}


@pytest.mark.parametrize("host", HOSTS)
def test_a_plugin_that_cannot_load_warns_once_and_steps_aside(site, python, host):
    unable = """import functools, sqlite3
class Unable(sqlite3.Connection):
    enable_load_extension = load_extension = property()
sqlite3.connect = functools.partial(sqlite3.connect, factory=Unable)
"""
    done = site.attempt(f"python -W always -c {shlex.quote(unable + HOSTS[host])}", python)
    assert done.stdout == "7\n7\n7\n", done.stderr
    assert done.stderr.count("cannot load extensions") == 1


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


def test_datasette_pages_through_a_view_of_a_store(site, python, tmp_path):
    """The store's own second page is an error, which advises the view."""
    code = """import asyncio, sqlite3, datasette.app, sqlite_max_profit
db = sqlite3.connect("paged.db")
sqlite_max_profit.load(db)
db.executescript("CREATE VIRTUAL TABLE ticks USING max_profit_store; CREATE VIEW all_ticks AS SELECT * FROM ticks")
with db:
    db.executemany("INSERT INTO ticks VALUES ('A', ?, 1)", [(day,) for day in range(2500)])
async def main():
    client = datasette.app.Datasette(["paged.db"]).client
    first = (await client.get("/paged/ticks.json")).json()
    second = await client.get("/paged/ticks.json", params={"_next": first["next"]})
    rows = (await client.get("/paged/all_ticks.csv?_stream=on")).text.split()[1:]
    print("create a view" in second.text, rows == [f"A,{day},1" for day in range(2500)])
asyncio.run(main())"""
    assert evaluate(site, python, f"import os; os.chdir({str(tmp_path)!r})\n{code}") == "True True"


# The store's names differ from the table's, so that only its blocks can give the answer.
SHARDS = {
    "table": "CREATE TABLE ticks(symbol, day, price)",
    "store": "CREATE VIRTUAL TABLE ticks USING max_profit_store(pair, ts, close)",
}


@pytest.mark.parametrize("base", ["python", "python-3.9"])
def test_dask_equals_one_database(site, python, base, tmp_path):
    """Two of the shards are stores, and two are tables."""
    python = site.new_python(f"dask-{base}", base)
    site.run(f"python -m pip install {OFFLINE} build/dist/*.whl", python)
    rng = random.Random(5)
    rows = [("A", day, day / 8 + rng.randint(0, 40) / 4) for day in range(6000)]
    kinds = {4500: "store", 0: "store", 3000: "table", 1500: "table"}
    shards = {f"shard {at}.db": (kind, rows[at : at + 1500]) for at, kind in kinds.items()}
    for name, (kind, part) in {"whole.db": ("table", rows), **shards}.items():
        values = ", ".join(map(str, part))
        script = f"{SHARDS[kind]}; INSERT INTO ticks VALUES {values};"
        assert shell.run(script, tmp_path, name, library=site.tree / "build/max_profit.so") == []
    query = "SELECT max_profit(price, day, 'fee', 1.5) FROM ticks"
    whole = site.run(f"""sqlite3 '{tmp_path}/whole.db' '.load build/max_profit' "{query}" """)
    files = shlex.join(str(tmp_path / name) for name in shards)
    assert (
        float(site.run(f"python docs/examples/shards.py --fee 1.5 {files}", python))
        == float(whole)
        > 0
    )


def test_dask_reads_a_changed_file_again(site, python, tmp_path):
    """The cluster still holds the file's earlier summary, as it does while another job runs."""
    code = f"""import shards, sqlite3
path = {str(tmp_path / "a.db")!r}
db = sqlite3.connect(path, isolation_level=None)
db.executescript("CREATE TABLE ticks(day, price); INSERT INTO ticks VALUES (1, 1), (2, 5)")
with shards.connect(None) as client:
    held = client.map(shards.summarise, [path], fee=0)
    before = shards.merge(client.gather(held))
    db.execute("INSERT INTO ticks VALUES (3, 9)")
    print(before, shards.profit(client, [path], 0))"""
    assert site.run(f"PYTHONPATH=docs/examples python -c {shlex.quote(code)}", python) == "4.0 8.0"
