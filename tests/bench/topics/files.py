"""max_profit_csv."""

from pathlib import Path

from harness import ROWS, Bench, Case, report

TIME = "datetime(time, 'unixepoch')"


def csv(path: Path, price_column: str = "NULL") -> str:
    rows = f"max_profit_csv(readfile('{path}'), {price_column})"
    return f"SELECT max_profit(price, seq, 'sorted', 1) FROM {rows}"


def imported(path: Path) -> str:
    return f".import --csv '{path}' imported\nDROP TABLE imported;"


def write(bench: Bench, name: str, query: str) -> Path:
    path = bench.folder / f"{name}.csv"
    bench.shell.run(f".headers on\n.mode csv\n.once '{path}'\n{query};\n.headers off\n.mode list")
    return path


def nodes(bench: Bench, count: int) -> Path:
    """As a grid operator writes them: 500 times, at each of which every node has a row."""
    return write(
        bench,
        f"nodes-{count}",
        f"""SELECT datetime(rowid / {count} * 300, 'unixepoch') AS time, 'N' || (rowid % {count}) AS node,
        'Z' || (rowid % {count} % 7) AS zone, price FROM ticks LIMIT {count * 500}""",
    )


def wide(bench: Bench, count: int) -> Path:
    prices = ", ".join(f"round(price + {n}, 2) AS S{n}" for n in range(count))
    return write(bench, f"wide-{count}", f"SELECT {TIME} AS time, {prices} FROM ticks LIMIT 5000")


def measure(bench: Bench) -> None:
    bench.make_history()
    lines = [
        write(bench, f"lines-{count}", f"SELECT {TIME} AS time, price FROM ticks LIMIT {count}")
        for count in (ROWS, ROWS // 10)
    ]
    symbols = [nodes(bench, count) for count in (5000, 500)]
    columns = [wide(bench, count) for count in (1000, 100)]
    kinds = {
        "5 million lines": (lines, "NULL"),
        "5,000 symbols": (symbols, "NULL"),
        "1,000 columns": (columns, "'*'"),
    }
    bare = "SELECT max_profit(price) FROM ticks"
    counted = f"SELECT count(*) FROM max_profit_csv(readfile('{columns[0]}'), '*')"
    bench.compare(
        "Against the shell's .import of the same file",
        [
            Case(
                "max_profit_csv, 5 million lines",
                csv(lines[0]),
                imported(lines[0]),
                0.4,
                bare,
                slow=True,
            ),
            Case(
                "max_profit_csv, 5,000 symbols",
                csv(symbols[0]),
                imported(symbols[0]),
                0.4,
                slow=True,
            ),
            # Here .import makes 5,000 rows, and max_profit_csv 5 million for the aggregate.
            Case("max_profit_csv, 1,000 columns", csv(columns[0], "'*'"), imported(columns[0])),
            Case("the same, only read and counted", counted, imported(columns[0]), 1),
        ],
    )
    bench.compare(
        "Against a tenth of the work, so linear is 10",
        [
            Case(f"max_profit_csv, {name}", csv(large, price), csv(small, price), 12, slow=True)
            for name, ((large, small), price) in kinds.items()
        ],
    )
    print("Memory, against a tenth of the work")
    for name, (paths, price) in kinds.items():
        peaks = [bench.peak_mib(csv(path, price)) for path in paths]
        detail = f"{peaks[0]:8.0f} MiB / {peaks[1]:.0f} MiB"
        report(f"max_profit_csv, {name}", peaks[0] / peaks[1], "x", 12, detail)
