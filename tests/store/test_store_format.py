"""The bytes of a store, read as docs/formats.md defines them. Fixtures are never regenerated."""

import datetime
import io
import shutil
import sqlite3
import struct
from contextlib import closing
from fractions import Fraction

import pytest
from shell import ROOT, version

FIXTURES = ROOT / "tests/fixtures"
STORES = {"numbers": "symbol, day, tiebreak, price", "dates": "pair, ts, tiebreak, bid, ask"}
WORD = 2**64


def mix(total, word):
    total = (total ^ word) * 0x9E3779B97F4A7C15 % WORD
    return total ^ total >> 32


def checksum(data):
    words = [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]
    dealt = len(data) // 32 * 4
    sums = [len(data), 1, 2, 3]
    for i, word in enumerate(words[:dealt]):
        sums[i % 4] = mix(sums[i % 4], word)
    total = 0
    for word in sums + words[dealt:]:
        total = mix(total, word)
    return struct.pack("<Q", total)


class Bytes(io.BytesIO):
    def integer(self, size):
        return int.from_bytes(self.read(size), "little")

    def varint(self):
        byte = self.integer(1)
        return byte if byte < 128 else byte - 128 + 128 * self.varint()

    def signed(self):
        n = self.varint()
        return -(n + 1) // 2 if n % 2 else n // 2

    def string(self):
        return self.read(self.varint())

    def fields(self, count, width):
        bits = self.integer((count * width + 7) // 8)
        return [bits >> i * width & 2**width - 1 for i in range(count)]


def value_of(word, kind, scale):
    raw = struct.pack("<Q", word % WORD)
    (whole,) = struct.unpack("<q", raw)
    if scale == 255:
        return [whole, *struct.unpack("<d", raw), None][kind]
    return [whole // 10**scale, float(whole) / float(10**scale), None][kind]


def read_vector(data, count):
    if not data:
        return [0] * count
    vector = Bytes(data)
    kind = vector.integer(1)
    kinds = vector.fields(count, 2) if kind == 3 else [kind] * count
    scale, step, words, least = (
        vector.integer(1),
        vector.varint(),
        [vector.signed()],
        vector.signed(),
    )
    for field in vector.fields(count - 1, vector.integer(1)):
        words.append(words[-1] + least + field)
    assert vector.read() == b""
    return [value_of(word * step, kind, scale) for word, kind in zip(words, kinds, strict=True)]


def stamp_of(time, nanos, tiebreak):
    rest = time % 2048 if isinstance(time, int) and abs(time) > 2**53 else 0
    (bits,) = struct.unpack("<Q", struct.pack("<d", time - rest))
    rank = bits ^ (2**63 if time >= 0 else WORD - 1)
    return struct.pack(">QIQ", rank, nanos + rest, tiebreak % WORD ^ 2**63)


def spell(time, nanos, spelling):
    if not spelling:
        return time
    cycles, seconds = divmod(time, 146097 * 86400)  # the calendar repeats after 400 years
    date = datetime.datetime(1970, 1, 1) + datetime.timedelta(seconds=seconds)
    return f"{date.year + 400 * cycles:04}-{date:%m-%d %H:%M:%S}.{nanos:09}"[:spelling]


def check_stats(data, column):
    values = [value for value in column if value is not None]
    reals = [isinstance(value, float) for value in values] or [False]
    ends = [struct.pack("<d" if reals[i] else "<q", (values or [0])[i]) for i in (0, -1)]
    flags = any(reals) + 2 * reals[0] + 4 * reals[-1]
    assert data[:19] == struct.pack("<HB", len(values), flags) + b"".join(ends)
    rises = sum(max(Fraction(b) - Fraction(a), 0) for a, b in zip(values, values[1:], strict=False))
    high, low = struct.unpack("<dd", data[19:])
    assert high == float(rises) and abs(Fraction(high) + Fraction(low) - rises) <= rises / 2**53


def read_rows(block, key, following):
    count, width = block.integer(2), block.integer(1)
    ends = [block.read(21), block.read(21)]
    all_stats = [block.read(35) for _ in range(width)]
    rows = []
    while len(rows) < count:
        size = min(128, count - len(rows))
        rows += zip(*(read_vector(block.string(), size) for _ in range(4 + width)), strict=True)
    stamps = [stamp_of(row[0], row[1], row[3]) for row in rows]
    assert ends == [stamps[i] + bytes([rows[i][2]]) for i in (0, -1)]
    for i, stats in enumerate(all_stats):
        check_stats(stats, [row[4 + i] for row in rows])
    prefix = key[: key.index(0, 1) + 1]
    assert key <= prefix + stamps[0] and prefix + stamps[-1] < (following or b"\2")
    assert stamps == sorted(set(stamps)) and prefix[0] == (rows[0][2] > 0)
    symbol = prefix[1:-1].replace(b"\1\1", b"\0").replace(b"\1\2", b"\1").decode()
    return [(symbol, spell(*row[:3]), *row[3:]) for row in rows]


def read_store(db, name):
    rows, following = [], b""
    for key, data in db.execute(f"SELECT key, block FROM {name}_blocks ORDER BY key"):
        block = Bytes(data[:-8])
        assert data[-8:] == checksum(data[:-8]) and block.read(5) == b"MXPB\1"
        assert block.string() == key == following
        following = block.string()
        rows += read_rows(block, key, following) if key else []
        assert block.read() == b""
    assert following == b""
    return rows


def fill(name):
    columns = STORES[name]
    names = columns.replace(" tiebreak,", "")
    return f""".read tests/fixtures/store-1.sql
        CREATE VIRTUAL TABLE {name} USING max_profit_store({names});
        INSERT INTO {name}({columns}) SELECT * FROM want_{name};"""


@pytest.mark.parametrize("name", STORES)
@pytest.mark.parametrize("source", ["fixture", "this build"])
def test_bytes_are_as_documented(expect, tmp_path, name, source):
    if source == "fixture":
        shutil.copy(FIXTURES / "store-1.db", tmp_path / "store.db")
    else:
        expect(fill(name), database="store.db")
    with closing(sqlite3.connect(tmp_path / "store.db")) as db:
        db.executescript((FIXTURES / "store-1.sql").read_text(encoding="utf-8"))
        want = db.execute(f"SELECT * FROM want_{name} ORDER BY 1, 2, 3").fetchall()
        assert repr(read_store(db, name)) == repr(want)


@pytest.mark.parametrize("name", STORES)
@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("store-*.db")), ids=lambda p: p.name)
def test_released_stores_still_read_and_grow(sql, tmp_path, fixture, name):
    shutil.copy(fixture, tmp_path / "old.db")
    columns = STORES[name]
    symbol, time, _, price = columns.split(", ")[:4]
    shown = ", ".join(f"quote({column})" for column in columns.split(", "))
    got, want = (
        sql(
            f""".read {fixture.with_suffix(".sql")}
            BEGIN; {change}
            SELECT {shown} FROM {table} ORDER BY {symbol}, {time}, tiebreak;
            SELECT max_profit({call}) FROM {source} WHERE {key} <> '' GROUP BY {key};
            PRAGMA integrity_check;""",
            database="old.db",
        )
        for table, call, source, key, change in [
            (
                name,
                "block",
                f"max_profit_blocks('{name}')",
                "symbol",
                f"UPDATE {name} SET {price} = {price} WHERE tiebreak = 1;",
            ),
            (f"want_{name}", f"{price}, {time}, 'tiebreak', tiebreak", f"want_{name}", symbol, ""),
        ]
    )
    assert got == want and len(got) > 2800 and got[-1] == "ok"


def reseal(tmp_path, change, rowid=2):
    with closing(sqlite3.connect(tmp_path / "store.db")) as db, db:
        (data,) = db.execute("SELECT block FROM s_blocks WHERE rowid = ?", [rowid]).fetchone()
        data = change(bytearray(data[:-8]))
        db.execute("UPDATE s_blocks SET block = ? WHERE rowid = ?", [data + checksum(data), rowid])


def at(place, byte):
    def change(data):
        data[place] = byte
        return data

    return change


# Places in the block of ('A', 1, 1.5), ('A', 2, NULL), ('A', 4, 2).
COUNT, FIRST, STATS, TIMES, PRICES = 10, 13, 55, 90, 101
FORGERIES = {
    "key of no kind": at(6, 7),
    "no rows": at(COUNT, 0),
    "too many rows": at(COUNT + 1, 99),
    "other width": at(COUNT + 2, 2),
    "ends swapped": at(FIRST, 0xC1),
    "spelling of a number": at(FIRST + 20, 10),
    "negative rises": at(STATS + 26, 0xBF),
    "vector too long": at(TIMES, 99),
    "unknown type": at(TIMES + 1, 4),
    "unknown scale": at(TIMES + 2, 19),
    "times stand still": at(TIMES + 3, 0),
    "unknown width": at(TIMES + 6, 57),
    "mixed type in a row": at(PRICES + 2, 255),
    "cut short": lambda data: data[:-1],
}
SMALL = "CREATE VIRTUAL TABLE s USING max_profit_store; INSERT INTO s VALUES ('A', 1, 1.5), ('A', 2, NULL), ('A', 4, 2);"


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_sound_checksum_is_not_enough_for_a_block(expect, tmp_path, forgery):
    expect(SMALL, database="store.db")
    reseal(tmp_path, FORGERIES[forgery])
    script = """SELECT sum(day + price) FROM s;
        SELECT max_profit(block) FROM max_profit_blocks('s', 2);
        INSERT INTO s VALUES ('A', 3, 1);"""
    expect(script, *["! the store 's' is damaged"] * 3, database="store.db")


@pytest.mark.parametrize("forgery", ["times stand still", "mixed type in a row"])
def test_an_aggregate_checks_the_rows_that_it_unpacks(expect, tmp_path, forgery):
    expect(SMALL.replace("NULL", "1"), database="store.db")
    reseal(tmp_path, FORGERIES[forgery])
    script = "SELECT max_profit_summary(block) FROM max_profit_blocks('s');"
    expect(script, "! is damaged", database="store.db")


@pytest.mark.skipif(version() < (3, 44), reason="needs SQLite 3.44")
@pytest.mark.parametrize("change", [at(STATS + 19, 1), at(TIMES + 4, 4), at(TIMES + 1, 4)])
def test_integrity_check_reads_every_row(sql, expect, tmp_path, change):
    expect(SMALL, database="store.db")
    reseal(tmp_path, change)
    assert "the store 's' is damaged" in sql("PRAGMA integrity_check;", database="store.db")[0]


def test_a_later_version_is_named(expect, tmp_path):
    expect(SMALL, database="store.db")
    reseal(tmp_path, at(4, 2))
    message = "! the store 's' has format version 2, and this release reads version 1"
    expect("SELECT * FROM s;", message, database="store.db")
