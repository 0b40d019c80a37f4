"""A copy of the project outside the checkout, with a home folder and a Python of its own."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from shell import ROOT


class Site:
    def __init__(self, folder):
        self.home = folder
        self.tree = folder / "checkout"
        shutil.copytree(ROOT, self.tree, ignore=shutil.ignore_patterns(".git", "build", "*.gcov"))
        # What make exports would point the copy back at the checkout.
        ours = re.compile(r"MAKE|MFLAGS|BUILD|LIBRARY|SQLITE|CFLAGS|PYTEST_FLAGS")
        self.environment = {k: v for k, v in os.environ.items() if not ours.match(k)}
        self.environment["HOME"] = str(folder)
        self.run(
            "git init -q . && git add -A && git -c user.name=Test -c user.email= commit -qm Copy"
        )

    def attempt(self, script, tools=None):
        """`tools` is an environment, of Python or of Node, to put first on the PATH."""
        first = f"{tools}/bin:" if tools else ""
        return subprocess.run(
            ["sh", "-ec", script],
            cwd=self.tree,
            env={**self.environment, "PATH": first + os.environ["PATH"]},
            capture_output=True,
            text=True,
            timeout=400,
            check=False,
        )

    def run(self, script, tools=None):
        """The last line that the script prints."""
        done = self.attempt(script, tools)
        assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
        return done.stdout.rstrip().rpartition("\n")[2]

    def new_python(self, name, base="python"):
        base = Path(os.environ["ENVS"], base, "bin/python")
        self.run(f"'{base}' -m venv --system-site-packages --without-pip '{self.home / name}'")
        return self.home / name

    def examples(self, page, heading):
        """The blocks of code under one heading of the docs."""
        section = (self.tree / page).read_text().split(f"# {heading}\n")[1].split("\n## ")[0]
        return re.findall(r"(?s)```(?:sh|python|js|ts)\n(.*?)```", section)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("home"))
