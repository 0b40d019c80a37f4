"""`make test-cross`: other platforms, from the two-file source.

Needs Debian's gcc-mingw-w64-x86-64, gcc-aarch64-linux-gnu and qemu-user.
"""

import os
import sys

import pytest

STRICT = "-std=c11 -O2 -Wall -Wextra -Wpedantic -Wconversion -Werror"


@pytest.fixture(scope="module")
def source(site):
    """With SQLite's headers beside it, since the cross compilers do not see the system's."""
    site.run("make dist; cp /usr/include/sqlite3.h /usr/include/sqlite3ext.h build/dist")
    return "-Ibuild/dist build/dist/max_profit.c"


def test_windows(site, source):
    compiler = "x86_64-w64-mingw32-gcc"
    site.run(f"{compiler} {STRICT} -DSQLITE_CORE -c {source} -o build/static.o")
    site.run(f"{compiler} {STRICT} -shared {source} -o build/max_profit.dll")
    site.run(f"make CC={compiler} CPPFLAGS=-Ibuild/dist BUILD=build/windows")
    exports = r"x86_64-w64-mingw32-objdump -p build/windows/max_profit.dll | grep -P '^\t\[ *\d+\] \w+$' | xargs"
    assert site.run(exports) == "[ 0] sqlite3_maxprofit_init"


def test_aarch64(site, source):
    """The SQL cases, the parsers, and the summaries that x86-64 wrote."""
    root = os.environ["AARCH64_ROOT"]
    site.run(f"""mkdir -p build/arm
        aarch64-linux-gnu-gcc {STRICT} -std=gnu11 -shared -fPIC {source} -o build/arm/max_profit.so""")
    shell = site.tree / "build/arm/sqlite3"
    shell.write_text(f"""#!/bin/sh
        exec qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH='{root}/usr/lib/aarch64-linux-gnu:{root}/lib/aarch64-linux-gnu' \\
          '{root}/usr/bin/sqlite3' "$@"
        """)
    shell.chmod(0o755)
    tests = "tests/test_sql.py tests/test_text.py tests/test_stored.py"
    assert site.run(
        f"LIBRARY=build/arm/max_profit.so SQLITE={shell} {sys.executable} -m pytest {tests}"
    ).endswith(" 0 failed")
