"""The Python program of docs/stock-guide.md, with the wheel and pandas."""

import re
import shlex

import shell

PAGE = "docs/stock-guide.md"


def test_pandas_gives_the_scores_of_the_sql(site, tmp_path):
    python = site.new_python("for-the-guide")
    site.run(
        "export PYTHON=/usr/bin/python3\n" + site.examples("docs/install.md", "Python")[0], python
    )
    shell.run(".read docs/examples/stock_files.sql", tmp_path, load=False)
    (program,) = site.examples(PAGE, "From Python")
    text = (site.tree / PAGE).read_text()
    shown = re.findall(r"(?s)```text\n(.*?)```", text)[-1]
    # The second run finds the database of the first.
    for _ in range(2):
        done = site.attempt(f"cd '{tmp_path}'; python -c {shlex.quote(program)}", python)
        assert done.stdout == shown, done.stderr
    scores = re.findall(r"--> ([A-Z]+)\|([\d.]+)\|[-\d.]+\|([\d.]+)\|", text)
    assert [tuple(line.split()) for line in shown.splitlines()[1:]] == scores
