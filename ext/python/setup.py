"""Builds the library with the project's Makefile, and packs it into a wheel for any Python 3."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel  # type: ignore[no-redef]

ROOT = Path(__file__).resolve().parents[2]
BUILD = os.environ.get("MAX_PROFIT_BUILD", "build")
SCRATCH = ROOT / BUILD / "python"


class BuildLibrary(build_py):
    def run(self) -> None:
        super().run()
        subprocess.run(["make", "-C", str(ROOT), f"BUILD={BUILD}", "all"], check=True)
        for library in (ROOT / BUILD).glob("max_profit.*"):
            if library.suffix in (".so", ".dylib", ".dll"):
                shutil.copy(library, Path(self.build_lib, "sqlite_max_profit"))


class PlatformWheel(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        """The library links against no Python, so only the platform matters."""
        return "py3", "none", super().get_tag()[2]


class BinaryDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


SCRATCH.mkdir(parents=True, exist_ok=True)
setup(
    version=re.findall(r'MAX_PROFIT_VERSION "(.*)"', (ROOT / "ext/max_profit.h").read_text())[0],
    distclass=BinaryDistribution,
    cmdclass={"build_py": BuildLibrary, "bdist_wheel": PlatformWheel},
    options={"build": {"build_base": str(SCRATCH)}, "egg_info": {"egg_base": str(SCRATCH)}},
)
