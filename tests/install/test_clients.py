"""A store, as pandas, SQLAlchemy, Python's sqlite3 and JavaScript write it."""

import os
import shlex
from pathlib import Path

import pytest

ENVS = Path(os.environ["ENVS"])
START = """
import datetime, sqlite3, pandas, sqlalchemy
def connect(path=":memory:"):
    db = sqlite3.connect(path)
    db.enable_load_extension(True)
    db.load_extension("build/max_profit")
    return db
db = connect()
db.execute("CREATE VIRTUAL TABLE ticks USING max_profit_store")
def append(day, price, to=db):
    frame = pandas.DataFrame({"day": [day], "price": [price]})
    frame.to_sql("ticks", to, if_exists="append", index=False)
"""


@pytest.fixture(scope="module")
def python(site):
    site.run("make")
    return lambda code: site.run(f"python -c {shlex.quote(START + code)}", ENVS / "python")


def test_one_instant_is_one_row(site, python):
    script = "node -p 'new Date(Date.UTC(2024, 0, 3)).toISOString()'"
    rows = python(f"""
append(datetime.date(2024, 1, 3), 5)
append(pandas.Timestamp("2024-01-03"), 5)
append(pandas.Timestamp("2024-01-03 09:00", tz="Asia/Tokyo"), 5)
append(pandas.Timestamp("2024-01-03"), 5, sqlalchemy.create_engine("sqlite://", creator=lambda: db))
append("{site.run(script, ENVS / "nodejs")}", 5)
print(db.execute("SELECT day, price FROM ticks").fetchall())""")
    assert rows == "[('2024-01-03', 5)]"


def test_pandas_replaces_the_rows_of_a_store(python):
    found = python("""
append(1, 5)
db.execute("DELETE FROM ticks")
append(2, 6)
print(db.execute("SELECT day, price, tiebreak FROM ticks").fetchall())""")
    assert found == "[(2, 6, 0)]"


def test_python_copies_a_store_with_backup(python):
    found = python("""
db.execute("INSERT INTO ticks(day, price, tiebreak) VALUES (1, 5, 2), (1, 1, 1)")
db.commit()
copy = connect()
db.backup(copy)
print(copy.execute("SELECT price, tiebreak FROM ticks").fetchall())""")
    assert found == "[(1, 1), (5, 2)]"
