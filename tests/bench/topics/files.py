"""max_profit_csv."""

from pathlib import Path

from harness import ROWS, Bench, Case, report


def csv(path: Path) -> str:
    return f"SELECT max_profit(price, seq, 'sorted', 1) FROM max_profit_csv(readfile('{path}'))"


def measure(bench: Bench) -> None:
    large, small = bench.folder / "large.csv", bench.folder / "small.csv"
    bench.make_history()
    bench.shell.run(f"""
CREATE TABLE texts AS SELECT datetime(time, 'unixepoch') AS time, price FROM ticks;
.headers on
.mode csv
.once '{large}'
SELECT * FROM texts;
.once '{small}'
SELECT * FROM texts LIMIT {ROWS // 10};
.headers off
.mode list""")
    imported = f".import --csv '{large}' imported\nDROP TABLE imported;"
    bare = "SELECT max_profit(price) FROM ticks"
    bench.compare(
        "Against the shell's .import of the same 5 million lines",
        [Case("max_profit_csv", csv(large), imported, 1, bare, slow=True)],
    )
    bench.compare(
        "Against a tenth of the work, so linear is 10",
        [Case("max_profit_csv, 5 million lines", csv(large), csv(small), 12, slow=True)],
    )
    peaks = [bench.peak_mib(csv(path)) for path in (large, small)]
    detail = f"{peaks[0]:8.0f} MiB / {peaks[1]:.0f} MiB"
    report("max_profit_csv, against a tenth", peaks[0] / peaks[1], "x", 12, detail)
