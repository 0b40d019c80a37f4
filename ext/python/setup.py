"""Builds the library with the project's Makefile, and packs it into a wheel for any Python 3."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel  # type: ignore[no-redef]

PACKAGE = "sqlite_max_profit"
HERE = Path(__file__).resolve().parent
# A source package carries the part of the checkout that builds the library.
CARRIED = "source"
ROOT = HERE / CARRIED if (HERE / CARRIED).is_dir() else HERE.parents[1]
BUILD = os.environ.get("MAX_PROFIT_BUILD", "build")
SCRATCH = ROOT / BUILD / "python"
VERSION = re.findall(r'MAX_PROFIT_VERSION "(.*)"', (ROOT / "ext/max_profit.h").read_text())[0]
OLDEST_MANYLINUX = 17  # glibc 2.17, the first that manylinux has for every architecture


def files(*patterns: str) -> list[Path]:
    return sorted(path.relative_to(ROOT) for pattern in patterns for path in ROOT.glob(pattern))


def scripts() -> list[Path]:
    return files("sql/*.sql", "sql/recipes/*.sql")


def copy(source: Path, target: Path) -> None:
    """To a new file, since a running program may have the old one mapped."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)
    shutil.copy(source, target)


def products() -> dict[Path, Path]:
    """The files that the package holds beside its Python, and where each comes from."""
    libraries = [ROOT / BUILD / f"max_profit.{suffix}" for suffix in ("so", "dylib", "dll")]
    return {
        **{Path(PACKAGE, path.name): path for path in libraries if path.exists()},
        **{PACKAGE / path: ROOT / path for path in scripts()},
    }


class BuildLibrary(build_ext):
    def run(self) -> None:
        subprocess.run(["make", "-C", str(ROOT), f"BUILD={BUILD}", "all"], check=True)
        for target, source in products().items():
            copy(source, (HERE if self.inplace else Path(self.build_lib)) / target)

    def get_outputs(self) -> list[str]:
        return [str(Path(self.build_lib, target)) for target in products()]

    def get_output_mapping(self) -> dict[str, str]:
        return dict(zip(self.get_outputs(), map(str, products()))) if self.inplace else {}


def manylinux(platform: str) -> str:
    """The tag for the newest glibc that the library names, if it needs no other library."""
    library = ROOT / BUILD / "max_profit.so"
    if not platform.startswith("linux_") or not library.exists():
        return platform
    content = library.read_bytes()
    if set(re.findall(rb"\0(lib[\w+.-]+\.so[.\d]*)(?=\0)", content)) != {b"libc.so.6"}:
        return platform
    needed = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", content)]
    return platform.replace("linux", f"manylinux_2_{max([OLDEST_MANYLINUX, *needed])}")


class PlatformWheel(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        """The library links against no Python, so only the platform matters."""
        return "py3", "none", manylinux(super().get_tag()[2])


class SourcePackage(sdist):
    def run(self) -> None:
        # Before 69.3, setuptools leaves hyphens in the file's name, which indexes refuse.
        vars(self.distribution)["get_fullname"] = lambda: f"{PACKAGE}-{VERSION}"
        super().run()

    def make_release_tree(self, base_dir: str, names: list[str]) -> None:
        super().make_release_tree(
            base_dir, [name for name in names if not Path(name).is_absolute()]
        )
        for path in files("Makefile", "ext/*.awk", "ext/**/*.[ch]") + scripts():
            copy(ROOT / path, Path(base_dir, CARRIED, path))


class BinaryDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


SCRATCH.mkdir(parents=True, exist_ok=True)
setup(
    version=VERSION,
    distclass=BinaryDistribution,
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": PlatformWheel, "sdist": SourcePackage},
    options={"build": {"build_base": str(SCRATCH)}, "egg_info": {"egg_base": str(SCRATCH)}},
)
