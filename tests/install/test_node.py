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


def test_better_sqlite3(site, node):
    assert node(site.examples("docs/install.md", "Node")[0]) == "7"


def test_node_sqlite_from_a_module(node):
    profit = node("""import { DatabaseSync } from 'node:sqlite';
        import { load } from 'sqlite-max-profit';
        const db = new DatabaseSync(':memory:', { allowExtension: true });
        load(db);
        db.exec("CREATE VIRTUAL TABLE t USING max_profit_store; INSERT INTO t VALUES ('', 2, 5), ('', 1, 1)");
        console.log(db.prepare("SELECT max_profit(block) AS n FROM max_profit_blocks('t')").get().n);""")
    assert profit == "4"


@pytest.mark.parametrize("order", ["better, builtin", "builtin, better"])
def test_a_second_copy_of_sqlite_needs_a_copy_of_the_library(node, tmp_path, order):
    message = node(f"""const {{ load, getLoadablePath }} = require('sqlite-max-profit');
        const better = require('better-sqlite3')(':memory:');
        const builtin = new (require('node:sqlite').DatabaseSync)(':memory:', {{ allowExtension: true }});
        const [first, second] = [{order}];
        const said = [];
        load(first);
        try {{ load(second); }} catch (error) {{ said.push(error.message); }}
        require('node:fs').copyFileSync(getLoadablePath(), '{tmp_path}/copy.so');
        second.loadExtension('{tmp_path}/copy.so');
        for (const db of [first, second]) {{
          db.exec("CREATE VIRTUAL TABLE t USING max_profit_store; INSERT INTO t VALUES ('', 2, 5), ('', 1, 1)");
          said.push(db.prepare('SELECT max_profit(price) AS profit FROM t').get().profit);
        }}
        console.log(said.join('|'));""")
    assert message.endswith("make a copy of the file, and load that here|4|4")


def test_a_symbol_of_digits_is_bound_as_a_string(node):
    symbols = node("""const db = require('better-sqlite3')(':memory:');
        require('sqlite-max-profit').load(db);
        db.exec('CREATE VIRTUAL TABLE t USING max_profit_store; CREATE TABLE plain(symbol TEXT)');
        for (const symbol of [7203, String(7203)]) {
          db.prepare('INSERT INTO t VALUES (?, 1, 1)').run(symbol);
          db.prepare('INSERT INTO plain VALUES (?)').run(symbol);
        }
        const symbols = (table) => db.prepare(`SELECT symbol FROM ${table} ORDER BY 1`).pluck().all();
        console.log(symbols('t').join(), symbols('plain').join());""")
    assert symbols == "7203,7203.0 7203,7203.0"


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
