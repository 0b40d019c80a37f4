"""`make test-cross`: other platforms, from the two-file source. `-k s390x` picks one."""

import re
import shlex
import sys

import pytest
import shell
from platforms import LINES, LINUX, RUNNABLE, STRICT, Platform
from shell import ROOT

SCRIPTS = {path: cases for path, cases in shell.scripts().items() if cases}


@pytest.fixture(scope="session")
def built(request, tmp_path_factory):
    platforms = {}

    def build(name):
        if name not in platforms:
            platforms[name] = None
            platform = Platform(name, tmp_path_factory.mktemp(name))
            request.addfinalizer(platform.stop)
            platform.build_library()
            if name in RUNNABLE:
                platform.build_shell()
            platforms[name] = platform
        assert platforms[name], f"the build for {name} failed in an earlier test"
        return platforms[name]

    return build


@pytest.fixture(params=RUNNABLE)
def platform(request, built):
    return built(request.param)


def test_x86_64(built, tmp_path):
    """The one line of the install page that no other test runs."""
    assert set(LINES) == {"x86_64", *RUNNABLE, "macos"}
    query = "SELECT max_profit(column1) FROM (VALUES (1), (5));"
    assert shell.run(query, tmp_path, library=built("x86_64").library) == ["4"]


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: str(path.relative_to(ROOT)))
def test_cases(platform, path, tmp_path):
    cases = SCRIPTS[path]
    for case, output in zip(cases, shell.run_cases(cases, tmp_path, **platform.shell)):
        if case.runs_on(platform.shell["sqlite"]):
            shell.check(case.script, output, case.expected)


def travel(writer, reader, folder):
    """x86-64 generates plain tables. The writer stores and summarises them, and the reader checks
    that against its own work, byte for byte."""

    def run(script, where):
        # In a folder of its own, since each platform's library has the same name.
        (folder / script).mkdir()
        command = f".read tests/install/travel/{script}.sql"
        return shell.run(command, folder / script, "../travel.db", **where)

    assert run("generate", {}) == run("write", writer) == []
    check = shell.Case(1, (ROOT / "tests/install/travel/read.sql").read_text())
    shell.check(check.script, run("read", reader), check.expected)


def test_reads_what_x86_64_wrote(platform, tmp_path):
    travel({}, platform.shell, tmp_path)


def test_writes_what_x86_64_reads(platform, tmp_path):
    travel(platform.shell, {}, tmp_path)


def test_parsers_and_released_formats(platform):
    variables = f"LIBRARY='{platform.library}' SQLITE='{platform.shell['sqlite']}'"
    tests = "tests/text tests/csv/test_files.py tests/*/test_*_format.py"
    output = platform.run(f"cd '{ROOT}'; {variables} {sys.executable} -m pytest {tests}")
    assert re.search(r"\n[1-9]\d* passed, 0 failed\n$", output)


@pytest.mark.parametrize("source", shell.subject_files("property_*.c"), ids=lambda p: p.stem)
@pytest.mark.parametrize("name", LINUX)
def test_property(built, name, source):
    platform = built(name)
    command = platform.link([source, *ROOT.glob("tests/support/*.c")], source.stem)
    platform.run(f"{command} {shlex.quote(str(platform.library))}")


def test_windows_exports_and_imports(built):
    windows = built("windows")
    windows.run(f"x86_64-w64-mingw32-gcc -std=c11 {STRICT} -DSQLITE_CORE -I. -c max_profit.c")
    variables = f"CC=x86_64-w64-mingw32-gcc CPPFLAGS=-I{windows.folder} BUILD={windows.folder}/made"
    windows.run(f"MAKEFLAGS= make -C '{ROOT}' {variables}")
    for library in ("max_profit.dll", "made/max_profit.dll"):
        tables = windows.run(f"x86_64-w64-mingw32-objdump -p {library}")
        exports = re.findall(r"(?m)^\t\[ *\d+\] (\w+)$", tables)
        assert exports == ["sqlite3_extension_init", "sqlite3_maxprofit_init"]
        assert set(re.findall(r"DLL Name: (.*)", tables)) == {"KERNEL32.dll", "msvcrt.dll"}


@pytest.mark.parametrize(("processor", "code"), [("aarch64", 0x100000C), ("x86_64", 0x1000007)])
def test_macos_links(built, processor, code):
    """It cannot be run here."""
    macos = built("macos")
    macos.run(f"{LINES['macos'].replace('aarch64', processor)} {STRICT}")
    content = macos.library.read_bytes()
    magic, cpu, _, kind = (int.from_bytes(content[at : at + 4], "little") for at in (0, 4, 8, 12))
    assert (magic, cpu, kind) == (0xFEEDFACF, code, 6)  # a dynamic library of 64-bit Mach-O
    assert b"\0_sqlite3_maxprofit_init\0" in content
