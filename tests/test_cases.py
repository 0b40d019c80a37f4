"""The SQL cases, the recipes, and the SQL examples of the README and the docs."""

import re

import pytest
import shell
from shell import ROOT

SCRIPTS = shell.scripts()


@pytest.fixture(scope="module")
def outputs():
    return {}


@pytest.mark.parametrize(
    ("path", "index"),
    [
        pytest.param(path, index, id=f"{path.relative_to(ROOT)}:{case.line}")
        for path, cases in SCRIPTS.items()
        for index, case in enumerate(cases)
        if case.expected or index == 0
    ],
)
def test_case(path, index, outputs, tmp_path):
    cases = SCRIPTS[path]
    if path not in outputs:
        outputs[path] = shell.run_cases(cases, tmp_path)
    # A case that states no result only prepares for later ones, and must print nothing.
    silent = [i for i, case in enumerate(cases) if not case.expected and index == 0]
    for i in silent:
        shell.check(cases[i].script, outputs[path][i], [])
    if not cases[index].runs_on(shell.SQLITE):
        pytest.skip("needs a later SQLite")
    shell.check(cases[index].script, outputs[path][index], cases[index].expected)


def test_every_name_has_cases_and_a_reference(sql):
    names = sql("""SELECT name FROM pragma_function_list WHERE name LIKE 'max_profit%'
                   UNION SELECT name FROM pragma_module_list WHERE name LIKE 'max_profit%';""")
    assert len(names) >= 12
    cases = "".join(path.read_text() for path in shell.subject_files("*.sql"))
    reference = (ROOT / "docs/functions.md").read_text()
    assert [name for name in names if f"{name}(" not in cases or f"{name}(" not in reference] == []


def test_order_inside_the_call(expect):
    if shell.version() < (3, 44):
        pytest.skip("needs SQLite 3.44")
    expect("SELECT max_profit(column2 ORDER BY column1) FROM (VALUES (3, 8), (1, 5), (2, 2));", "6")


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_in_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {name}#{anchor}"
