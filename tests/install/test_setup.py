"""`make setup`, on a machine that seems to lack things, with a stand-in for its installer."""

import re
import shutil
from pathlib import Path

import pytest

NOISE = "Unpacking and setting up"


@pytest.fixture
def machine(site, tmp_path):
    """Runs make, and gives its result and the packages that it asked for."""

    def make(goals, lacks, installer="apt-get", status=0, user=0):
        stand_ins = {
            installer: f'echo "$@" >> {tmp_path}/asked; echo {NOISE}; echo {NOISE} >&2; exit {status}',
            "id": f"echo {user}",
        }
        for name, script in stand_ins.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
        for name in lacks:
            (tmp_path / f"{name}.py").write_text("raise ImportError")
        hidden = {"apt-get", "sudo", "python3", *lacks}
        for program in [Path(shutil.which("micromamba")), *Path("/usr/bin").iterdir()]:
            if program.name not in hidden and not (tmp_path / program.name).exists():
                (tmp_path / program.name).symlink_to(program)
        (tmp_path / "asked").touch()
        done = site.attempt(f"PATH={tmp_path} PYTHONPATH={tmp_path} {shutil.which('make')} {goals}")
        words = (tmp_path / "asked").read_text().split()
        return done, {w for w in words if w not in ("update", "install", "add") and w[0] != "-"}

    return make


def test_the_demo_needs_no_pytest(machine):
    done, asked = machine("setup demo", lacks=["pytest", "wheel"])
    assert (done.returncode, asked) == (0, set()), done.stderr


def test_alone_it_prepares_for_the_demo_and_the_tests(machine):
    done, asked = machine("setup", lacks=["pytest", "sqlite3", "wheel", "npm", "emcc"])
    assert (done.returncode, asked) == (0, {"python3-pytest", "sqlite3"})
    assert done.stdout + done.stderr == "Installing sqlite3 python3-pytest\n"


def test_the_installer_is_shown_when_it_fails(machine):
    done, _ = machine("setup", lacks=["pytest"], status=100)
    assert done.returncode != 0 and NOISE in done.stderr
    assert re.search(r"\n  apt-get update && apt-get install .* python3-pytest\n", done.stderr)


@pytest.mark.parametrize(
    ("goals", "packages"),
    [
        ("wheel", "python3-pip python3-setuptools python3-wheel"),
        ("npm coverage", "npm gcovr python3-pytest"),
        ("lint", "shellcheck"),
        ("test-battery", "python3-pytest python3-scipy"),
    ],
)
def test_it_installs_for_the_targets_beside_it(machine, goals, packages):
    """Without the right to install, it stops before them, and prints the line."""
    lacks = ["pytest", "wheel", "scipy", "npm", "gcovr", "shellcheck"]
    done, asked = machine(f"setup {goals}", lacks, user=1000)
    (line,) = re.findall(r"\n  sudo .* --no-install-recommends (.*)'\n", done.stderr)
    assert done.returncode != 0 and not asked and set(line.split()) == set(packages.split())


def test_another_installer(machine):
    assert machine("setup", lacks=["pytest"], installer="apk")[1] == {"py3-pytest"}


def test_a_tool_that_only_debian_is_known_to_have(machine):
    done, asked = machine("setup lint", lacks=["shellcheck"], installer="apk")
    assert "Please install what Debian calls: shellcheck\n" in done.stderr and not asked


def test_micromamba_is_asked_for(machine):
    done, _ = machine("setup test-versions", lacks=["micromamba"])
    assert re.search(r"through micromamba.\nPlease run this.*\n  bash ", done.stderr)


@pytest.mark.parametrize("goal", ["wheel", "sdist"])
def test_without_setup_a_package_names_the_line_to_run(machine, goal):
    done, _ = machine(goal, lacks=["wheel"])
    assert f"make setup {goal}" in done.stderr and "Traceback" not in done.stderr
