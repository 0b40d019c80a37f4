"""Flags that loosen arithmetic give a refusal, or else the right number."""

import shutil
import subprocess

import pytest
from shell import ROOT

FLAGS = [
    "-funsafe-math-optimizations",
    "-fassociative-math -fno-signed-zeros -fno-trapping-math",
    "-freciprocal-math",
    "-ffinite-math-only",
]
TRIAL = """#include "trading/amount.c"
void task_record(Task *task, Fault fault, const char *cause, const Detail *details) {}
int main(void) { return !arithmetic_is_exact(); }"""


def build(compiler, flags, source, out):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    command = [compiler, *flags.split(), f"-I{ROOT}/ext", source, "-o", out]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_loose_arithmetic_is_noticed(tmp_path, compiler, flags):
    (tmp_path / "trial.c").write_text(TRIAL)
    built = build(compiler, f"-O2 {flags}", tmp_path / "trial.c", tmp_path / "trial")
    if built.returncode:
        assert "would give wrong numbers" in built.stderr
    else:
        assert subprocess.run([tmp_path / "trial"], check=False).returncode == 1
