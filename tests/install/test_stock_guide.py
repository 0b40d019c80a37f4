"""The figures of docs/stock-guide.md against pandas alone, and its Python program with the wheel."""

import re
import shlex

import shell

PAGE = "docs/stock-guide.md"

# It reads ACME only from the download after the split, and prints rows as the guide shows them.
PANDAS_ALONE = """
import pandas

old, new, acme = (pandas.read_csv(f"{name}.csv") for name in ("stocks", "latest", "acme"))
bars = pandas.concat([old[old.Symbol != "ACME"], new, acme]).drop_duplicates()
for symbol, close in bars.pivot(index="Date", columns="Symbol", values="Close").items():
    percents = []
    for method, held in [("strategy", close > close.rolling(50).mean()), ("holding", close > 0)]:
        before = held.shift(fill_value=False)
        # A purchase is charged for its sale too, since equity is what selling would leave.
        costs = (0.999 / 1.001) ** (held & ~before)
        returns = (1 + close.pct_change().fillna(0) * before) * costs - 1
        money = (1 + returns).cumprod()
        drawdown = 100 * (1 - money / money.cummax().clip(lower=1)).max()
        sharpe = returns.mean() / returns.std() * 252**0.5
        print(f"--> {symbol}|{method}|{drawdown:.1f}|{sharpe:.2f}")
        percents.append(100 * (money.iloc[-1] - 1))
    cash, shares = 100, 0
    for price in close:
        cash, shares = max(cash, shares * price * 0.999), max(shares, cash / price / 1.001)
    print(f"--> {symbol}|{percents[0]:.1f}|{percents[1]:.1f}|{cash - 100:.1f}")
"""


def test_pandas_gives_the_figures_of_the_guide(site, tmp_path):
    python = site.new_python("for-the-guide")
    site.run(
        "export PYTHON=/usr/bin/python3\n" + site.examples("docs/install.md", "Python")[0], python
    )
    shell.run(".read docs/examples/stock_files.sql", tmp_path, load=False)
    text = (site.tree / PAGE).read_text()

    def output(program):
        done = site.attempt(f"cd '{tmp_path}'; python -c {shlex.quote(program)}", python)
        assert done.returncode == 0, done.stderr
        return done.stdout

    figures = output(PANDAS_ALONE).splitlines()
    assert len(figures) == 9 and set(figures) <= set(text.splitlines()), figures

    (program,) = site.examples(PAGE, "From Python")
    shown = re.findall(r"(?s)```text\n(.*?)```", text)[-1]
    # The second run finds the database of the first.
    assert [output(program), output(program)] == [shown, shown]
    assert "--> " + "|".join(shown.splitlines()[1].split()) + "|" in text
