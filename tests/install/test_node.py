"""The npm package, installed in a project of its own."""

import json
import os
import shlex
from pathlib import Path

import pytest

NODE = Path(os.environ["ENVS"], "nodejs")


@pytest.fixture(scope="module")
def project(site):
    """It finds better-sqlite3 and the types in the folder above it."""
    (site.home / "node/project").mkdir(parents=True)
    (site.home / "node/node_modules").symlink_to(NODE / "node_modules")
    site.run("make npm")
    site.run(
        f"""cd ../node/project; echo {{}} > package.json
        npm install --offline --no-audit '{site.tree}'/build/dist/sqlite-max-profit-*.tgz""",
        NODE,
    )
    return site.home / "node/project"


@pytest.fixture
def node(site, project):
    return lambda code: site.run(f"cd '{project}'; node -e {shlex.quote(code)}", NODE)


@pytest.mark.parametrize("index", [0, 1], ids=["better-sqlite3", "node:sqlite"])
def test_driver(site, node, index):
    assert node(site.examples("docs/install.md", "Node")[index]) == "7"


def test_the_package_has_the_version_of_its_library(site, project, node):
    library = node("console.log(require('sqlite-max-profit').getLoadablePath())")
    version = site.run(f"""sqlite3 :memory: ".load '{library}'" 'SELECT max_profit_version()'""")
    package = project / "node_modules/sqlite-max-profit"
    assert json.loads((package / "package.json").read_text())["version"] == version
    assert package in Path(library).parents
    assert site.run("git status --porcelain --ignored -- ext") == ""


@pytest.mark.parametrize(
    ("disguise", "platform"),
    [
        ("Object.defineProperty(process, 'platform', { value: 'aix' })", "aix-x64"),
        ("Object.defineProperty(process, 'arch', { value: 'riscv64' })", "linux-riscv64"),
        ("process.report.getReport = () => ({ header: {} })", "linux-x64-musl"),
    ],
)
def test_another_platform_is_named(node, disguise, platform):
    message = node(f"""{disguise};
        const {{ load }} = require('sqlite-max-profit');
        try {{ load({{}}); }} catch (error) {{ console.log(error.message); }}""")
    assert f"no library for {platform}, only for linux-x64. " in message and "make npm" in message


def test_types(site, project):
    (project / "typed.mts").write_text("""
        import Database from "better-sqlite3";
        import { DatabaseSync } from "node:sqlite";
        import { getLoadablePath, load } from "sqlite-max-profit";
        load(new Database(":memory:"));
        load(new DatabaseSync(":memory:", { allowExtension: true }));
        const path: string = getLoadablePath();
        // @ts-expect-error: it takes a connection.
        load(path);""")
    options = "--strict --noEmit --skipLibCheck --module nodenext"
    assert site.run(f"cd '{project}'; ../node_modules/.bin/tsc {options} typed.mts", NODE) == ""
