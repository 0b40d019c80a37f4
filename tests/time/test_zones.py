"""The reader of zones' files, against Python's zoneinfo and the C library, and on damaged files."""

import contextlib
import os
import shutil
import sqlite3
import struct
import subprocess
import time
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from shell import quote

DATABASE = Path(os.environ.get("TZDIR") or "/usr/share/zoneinfo")
EPOCH = datetime(1970, 1, 1)  # noqa: DTZ001
DAY = 86400
NOON = "SELECT max_profit_local_time('2024-07-01 12:00', {});"

needs_database = pytest.mark.skipif(
    not (DATABASE / "Etc/UTC").exists(), reason="needs the time zone database"
)


def spell(seconds):
    return str(EPOCH + timedelta(seconds=seconds))


def tzif(changes=(), types=((0, 0),), names=b"UTC\0", rule="", version=b"3", leaps=0):
    """A change is a time and a type's index; a type is an offset and an abbreviation's place."""

    def part(code):
        header = struct.pack(">6l", 0, 0, leaps, len(changes), len(types), len(names))
        return b"".join(
            [b"TZif", version, bytes(15), header]
            + [struct.pack(code, at) for at, _ in changes]
            + [bytes(index for _, index in changes)]
            + [struct.pack(">lBB", offset, 0, place) for offset, place in types]
            + [names, bytes(leaps * (struct.calcsize(code) + 4))]
        )

    return part(">l") if version == b"\0" else part(">l") + part(">q") + f"\n{rule}\n".encode()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts files into a database of the test's own."""
    folder = tmp_path / "zones"
    monkeypatch.setenv("TZDIR", str(folder))

    def put(files):
        for name, content in {"Etc/UTC": tzif(), **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    return put


def listed_changes(content):
    start = content.index(b"TZif", 4)
    (count,) = struct.unpack_from(">l", content, start + 32)
    return [at for at in struct.unpack_from(f">{count}q", content, start + 44) if at > -(2**35)]


def changes_in(year, offset_at, step=30 * DAY):
    start = (datetime(year, 1, 1) - EPOCH).days * DAY  # noqa: DTZ001
    for low in range(start, start + 366 * DAY, step):
        high = low + step
        if offset_at(low) == offset_at(high):
            continue
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if offset_at(middle) == offset_at(low) else (low, middle)
        yield high


class Probes:
    """What clocks must show on both sides of their changes, and what those times must mean."""

    def __init__(self):
        self.shown, self.meant, self.skipped = [], [], []

    def add(self, name, offset_at, changes):
        self.shown.append((name, 0, offset_at(0)))
        for change in changes:
            before, after = offset_at(change - 1), offset_at(change)
            self.shown += [(name, change - 1, change - 1 + before), (name, change, change + after)]
            for local in {change + offset - side for offset in (before, after) for side in (0, 1)}:
                instants = [
                    local - each for each in (before, after) if offset_at(local - each) == each
                ]
                if instants:
                    self.meant.append((name, min(instants), local))
                else:
                    self.skipped.append((name, local))

    def check(self, sql, expect, path):
        with contextlib.closing(sqlite3.connect(path)) as db, db:
            for table, rows in (("shown", self.shown), ("meant", self.meant)):
                db.execute(f"CREATE TABLE {table}(zone, utc, local)")
                db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
        utc, local = "datetime(utc, 'unixepoch')", "datetime(local, 'unixepoch')"
        wrong = f"""SELECT * FROM shown WHERE max_profit_local_time({utc}, zone) IS NOT {local} LIMIT 5;
          SELECT * FROM meant WHERE max_profit_parse_time({local}, NULL, zone) IS NOT {utc} LIMIT 5;"""
        assert sql(wrong, database=path) == []
        some = self.skipped[:: 1 + len(self.skipped) // 500]
        calls = [
            f"SELECT max_profit_parse_time('{spell(at)}', NULL, '{name}');" for name, at in some
        ]
        expect("\n".join(calls), *(f"! never happened in '{name}'" for name, _ in some))


def compile_database(style, folder):
    zic = shutil.which("zic", path=f"{os.environ['PATH']}:/usr/sbin")
    if not zic or not (DATABASE / "tzdata.zi").exists():
        pytest.skip("needs zic and the database's source")
    subprocess.run([zic, "-b", style, "-d", folder, DATABASE / "tzdata.zi"], check=True)


@needs_database
@pytest.mark.parametrize("style", ["fat", "slim"])
def test_every_zone_at_every_change(style, sql, expect, tmp_path, monkeypatch):
    folder = tmp_path / style
    compile_database(style, folder)
    monkeypatch.setenv("TZDIR", str(folder))
    paths = {path.read_bytes(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    probes = Probes()
    for content, path in paths.items():
        name = str(path.relative_to(folder))
        # Some versions of zic end this slim file a week early, and zoneinfo is wrong for that week.
        with (DATABASE / name if name == "America/Ojinaga" else path).open("rb") as file:
            zone = ZoneInfo.from_file(file)

        def offset_at(seconds, zone=zone):
            return int(datetime.fromtimestamp(seconds, zone).utcoffset().total_seconds())

        changes = listed_changes(content)
        last_year = int(spell(max(changes, default=0))[:4])
        for year in (last_year, last_year + 1, 2100, 2400, 9997):
            changes += changes_in(year, offset_at)
        probes.add(name, offset_at, changes)
    assert len(paths) > 300 and len(probes.shown) > 30000
    probes.check(sql, expect, tmp_path / "probes.db")


@needs_database
def test_every_name_in_the_database_opens(sql):
    names = [path.relative_to(DATABASE) for path in DATABASE.glob("[A-Z]*/**/*") if path.is_file()]
    shown = sql("\n".join(NOON.format(quote(str(name))) for name in names))
    assert len(shown) == len(names) > 300 and all(line.startswith("2024-07-0") for line in shown)


RULES = [
    "CET-1CEST,M3.5.0,M10.5.0/3",
    "IST-1GMT0,M10.5.0,M3.5.0/1",  # daylight saving that is negative
    "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0",
    "<-02>+2<-01>,M3.5.0/-1,M10.5.6/0:30:15",
    "EET-2EEST,M3.4.4/50,M10.4.4/167",
    "AAA3:15:20BBB,J59/24,J300/-100",
    "AAA-3BBB,J60,300",
    "AAA-3BBB,59,M12.5.3/-167",
    "AAA12BBB-12,M2.5.4,M7.1.1",
    "JST-9",
]


def test_closing_rules_agree_with_the_c_library(install, sql, expect, tmp_path, monkeypatch):
    install({f"Rule{i}": tzif(rule=rule) for i, rule in enumerate(RULES)})

    def offset_at(seconds):
        return time.localtime(seconds).tm_gmtoff

    probes = Probes()
    for i, rule in enumerate(RULES):
        with monkeypatch.context() as patch:
            patch.setenv("TZ", rule)
            time.tzset()
            years = [*range(2020, 2034), 2100]
            changes = [at for year in years for at in changes_in(year, offset_at)]
            probes.add(f"Rule{i}", offset_at, changes)
        time.tzset()
    assert len(probes.shown) > 500
    probes.check(sql, expect, tmp_path / "probes.db")


def test_daylight_saving_all_year(install, sql, expect, tmp_path):
    """These are the two ways that RFC 9636 gives to stay four hours behind UTC."""
    install(
        {"Usual": tzif(rule="EST5EDT,0/0,J365/25"), "Negative": tzif(rule="XXX3EDT4,0/0,J365/23")}
    )
    probes = Probes()
    new_years = [1704067200, 1735689600]
    hours = [start + 3600 * hour for start in new_years for hour in range(-30, 30)]
    for name in ("Usual", "Negative"):
        probes.add(name, lambda _: -4 * 3600, hours)
    probes.check(sql, expect, tmp_path / "probes.db")


@pytest.mark.parametrize("version", [b"\0", b"2", b"3", b"4"])
def test_without_a_rule_the_last_offset_holds(version, install, sql, expect, tmp_path):
    install({"Old": tzif([(-100, 1)], [(-60, 0), (3600, 0)], version=version)})
    probes = Probes()
    probes.add("Old", lambda at: -60 if at < -100 else 3600, [-(2**35), -100, 2**37])
    probes.check(sql, expect, tmp_path / "probes.db")


SOUND = tzif([(0, 1), (9, 0)], [(0, 0), (3600, 0)], rule="CET-1CEST,M3.5.0,M10.5.0/3")
BAD_RULES = ["CET", "-1", "<+01-1", "CET-25", "CET-1:60", "CET-1CEST", "CET-1,M3.5.0,M10.5.0"]
BAD_DAYS = ["M13.1.0", "M0.1.0", "M3", "M3.6.0", "M3.1", "M3.1.7", "J0", "366", "1/168", "1/", ""]
DAMAGED = [
    *(SOUND[:size] for size in range(len(SOUND))),
    *(tzif(rule=rule) for rule in BAD_RULES),
    *(tzif(rule=f"CET-1CEST,{day},300") for day in BAD_DAYS),
    tzif(rule="CET-1CEST,100"),
    tzif(rule="CET-1CEST,100,300,"),
    SOUND.replace(b"TZif", b"TZIF"),
    SOUND.replace(b"TZif3", b"TZif\0"),
    SOUND[:32] + b"\xff" * 4 + SOUND[36:],
    tzif([(5, 0), (5, 0)]),
    tzif([(5, 1)]),
    tzif([(5, 1)], version=b"\0"),
    tzif(types=[]),
    tzif(types=[(26 * 3600, 0)]),
    tzif(types=[(-(2**31), 0)]),
    tzif(types=[(0, 4)]),
    tzif(names=b"UTC"),
    bytes(100000),
]


def test_damaged_files_and_the_cure(install, expect):
    install({f"Bad{i}": content for i, content in enumerate(DAMAGED)})
    calls = [NOON.format(f"'Bad{i}'") for i in range(len(DAMAGED))]
    errors = [
        f"! 'Bad{i}' in ... zones is damaged ... install tzdata again" for i in range(len(calls))
    ]
    expect("\n".join(calls), *errors)
    install({"Bad0": SOUND})
    expect(calls[0], "2024-07-01 14:00:00")


def test_leap_seconds_and_the_cure(install, expect):
    install({"Tokyo": tzif(rule="JST-9", leaps=1)})
    expect(NOON.format("'Tokyo'"), "! counts leap seconds, ... set TZDIR to the usual database")
    install({"Tokyo": tzif(rule="JST-9")})
    expect(NOON.format("'Tokyo'"), "2024-07-01 21:00:00")


def test_a_missing_database_costs_only_the_names(install, expect):
    expect(
        NOON.format("'Asia/Tokyo'"), "! none can be read in ... zones; install tzdata, set TZDIR"
    )
    expect(
        NOON.format("'+09:00'") + NOON.format("'UTC'"), "2024-07-01 21:00:00", "2024-07-01 12:00:00"
    )
    install({"Asia/Tokyo": tzif(rule="JST-9")})
    expect(NOON.format("'Asia/Tokyo'"), "2024-07-01 21:00:00")


def test_a_name_stays_in_the_folder(install, expect, tmp_path):
    """Most of these would lead to a sound file."""
    names = ["../Outside", "Etc/../../Outside", "/Etc/UTC", "Etc//UTC", "localtime", "right/UTC"]
    names += ["Zone.tab", "Back\\Slash", "A" * 65]
    install(dict.fromkeys(["../Outside", *names[4:]], SOUND))
    values = [*map(quote, [*names, str(tmp_path / "Outside")]), "'Etc/UTC' || char(0)"]
    values += ["'Etc'", "'Etc/'", "'Nowhere'", "''"]
    calls = [NOON.format(value) for value in values]
    expect("\n".join(calls), *["! the time_zone ... is unknown; pass a name"] * len(calls))


def test_a_statement_reads_each_zone_once(install, expect):
    """Each row spoils the file that it has just used."""
    install({"East": tzif(rule="AAA-1"), "West": tzif(rule="AAA1")})
    query = """SELECT max_profit_local_time('2024-07-01 12:00', column1), writefile('zones/' || column1, 'x')
      FROM (VALUES ('East'), ('West'), ('East'), ('West'));"""
    rows = ["2024-07-01 13:00:00|1", "2024-07-01 11:00:00|1"]
    expect(query + "\n" + NOON.format("'East'"), *rows, *rows, "! is damaged")


@needs_database
@pytest.mark.parametrize("variable", ["TZ", "TZDIR"])
def test_the_machines_zone_and_an_empty_tzdir_change_nothing(variable, expect, monkeypatch):
    monkeypatch.setenv(variable, "Pacific/Auckland" if variable == "TZ" else "")
    expect(NOON.format("'Asia/Tokyo'"), "2024-07-01 21:00:00")
