"""Builds the library for another platform, by the line in docs/install.md, and a shell to run it."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from shell import BUILD, ROOT

ENVS = Path(os.environ["ENVS"])
SQLITE = ENVS / "sqlite-3.52"
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Werror"

PAGE = (ROOT / "docs/install.md").read_text()
LINES = dict(re.findall(r"(?m)^\| `(\w+)`[^|]*\| `([^`]+)` \|", PAGE))
# What starts a program of each Linux.
LINUX = {
    "aarch64": "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    "s390x": "qemu-s390x -L /usr/s390x-linux-gnu",
    "i686": "qemu-i386 -L /usr/i686-linux-gnu -E LD_LIBRARY_PATH=/usr/i686-linux-gnu/lib",
    "musl": "",
}
RUNNABLE = ["windows", *LINUX, "wasm"]


@dataclass
class Platform:
    name: str
    folder: Path

    def run(self, script):
        done = subprocess.run(
            ["sh", "-ec", script],
            cwd=self.folder,
            env={
                **os.environ,
                "PATH": f"{os.environ['PATH']}:{ENVS}/zig/bin",
                "ZIG_GLOBAL_CACHE_DIR": str(self.folder / "zig"),
            },
            capture_output=True,
            text=True,
            timeout=900,
            check=False,
        )
        assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
        return done.stdout

    @property
    def library(self):
        return self.folder / LINES[self.name].split()[-1]

    @property
    def shell(self):
        """The arguments that make shell.py run here."""
        return {"sqlite": str(self.folder / "sqlite3"), "library": self.library}

    def build_library(self):
        headers = [SQLITE / "src/sqlite3.h", SQLITE / "src/sqlite3ext.h"]
        for path in [BUILD / "max_profit.c", ROOT / "ext/max_profit.h", *headers]:
            shutil.copy(path, self.folder)
        self.run(f"{LINES[self.name]} {STRICT}")

    def link(self, sources, program):
        """Gives the command that runs the program."""
        compiler = LINES[self.name].split()[0]
        sources = shlex.join(map(str, [*sources, SQLITE / self.name / "sqlite3.o"]))
        self.run(f"{compiler} -I. -O1 -w {sources} -lm -o {program}")
        return f"{LINUX[self.name]} '{self.folder / program}'"

    def build_shell(self):
        if self.name == "windows":
            # Wine takes seconds to start. So it stays until stop(), or else for an idle hour.
            wine = f"env WINEPREFIX='{self.folder}/wine' WINEDEBUG=-all"
            self.run(
                f"mkdir wine; ({wine} wineserver -p3600; {wine} wine wineboot) > wine.log 2>&1"
            )
            command = f"{wine} wine '{ENVS}/windows/Library/bin/sqlite3.exe'"
        elif self.name == "wasm":
            # Where there is a fetch(), this Emscripten takes the path of its module for a URL.
            self.run(f"""echo 'var fetch;' > first.js
                emcc -I. -O1 -w -DSQLITE_OMIT_POPEN -DSQLITE_NOHAVE_SYSTEM '{SQLITE}/src/shell.c' \\
                  '{ROOT}/tests/install/linked.c' '{SQLITE}/wasm/sqlite3.o' max_profit.o \\
                  -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME --pre-js first.js -o shell.js""")
            command = f"node '{self.folder}/shell.js'"
        else:
            command = self.link([SQLITE / "src/shell.c"], "shell")
        (self.folder / "sqlite3").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (self.folder / "sqlite3").chmod(0o755)

    def stop(self):
        if self.name == "windows":
            self.run(f"WINEPREFIX='{self.folder}/wine' wineserver -k || true")
