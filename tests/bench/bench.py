"""`make bench`: CPU time and memory as ratios, measured in turns in one sqlite3 shell."""

import argparse
import math
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HISTORY = Path(__file__).with_name("history.sql")
ROWS = 5_000_000
MIB = 1 << 20
TIMER = re.compile(r"Run Time: real \S+ user (\S+) sys (\S+)")


class Shell:
    """A sqlite3 shell that stays open, so that every query sees the same tables in memory."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.process = subprocess.Popen(
            [options.sqlite, "-batch", "-init", "/dev/null"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.run(f".load '{options.library}'")

    def run(self, script: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"{script}\n.print (done)\n")
        self.process.stdin.flush()
        lines = []
        for line in self.process.stdout:
            if line == "(done)\n":
                break
            lines.append(line)
        else:
            sys.exit(f"the shell stopped during: {script}")
        if re.search(r"(?i)\berror\b", output := "".join(lines).strip()):
            sys.exit(f"{script}\n{output}")
        return output

    def cpu_seconds(self) -> float:
        """The process's own clock, since .timer does not time dot-commands such as .import."""
        stat = Path(f"/proc/{self.process.pid}/schedstat")
        if stat.exists():
            return int(stat.read_text().split()[0]) / 1e9
        taken = subprocess.check_output(["ps", "-o", "time=", str(self.process.pid)], text=True)
        return sum(
            float(part) * math.pow(60, i) for i, part in enumerate(reversed(taken.split(":")))
        )

    def time(self, script: str) -> tuple[float, str]:
        if script.startswith("."):
            start = self.cpu_seconds()
            answer = self.run(script)
            return self.cpu_seconds() - start, answer
        output = self.run(f".timer on\n{script};\n.timer off")
        seconds = sum(float(user) + float(system) for user, system in TIMER.findall(output))
        return seconds, TIMER.sub("", output).strip()

    def close(self) -> None:
        self.process.communicate()


@dataclass
class Case:
    name: str
    query: str
    baseline: str
    target: float | None = None
    agrees_with: str | None = None
    slow: bool = False


def lag(table: str) -> str:
    return f"""SELECT sum(max(rise, 0)) FROM (
        SELECT price - lag(price) OVER (ORDER BY time) AS rise FROM {table})"""


def profit(rules: str, table: str = "ticks") -> str:
    return f"SELECT max_profit(price, time{rules}) FROM {table}"


def window(call: str, rows: int) -> str:
    return f"""SELECT max(value) FROM (
        SELECT {call} OVER (ORDER BY rowid ROWS {rows - 1} PRECEDING) AS value FROM ticks)"""


def trades(table: str) -> str:
    plan = f"SELECT max_profit_plan(price, time) FROM {table}"
    return f"SELECT sum(profit) FROM max_profit_trades(({plan}))"


def csv(path: Path) -> str:
    return f"SELECT max_profit(price, seq, 'sorted', 1) FROM max_profit_csv(readfile('{path}'))"


RECURSIVE = """WITH RECURSIVE best(n, idle, held) AS (
    VALUES (0, 0, -9e999) UNION ALL
    SELECT n + 1, max(idle, held + price * 0.99999), max(held, idle - price * 1.00001 - 0.5)
    FROM best JOIN ticks ON ticks.rowid = n + 1)
    SELECT max(idle) FROM best"""


def speed_cases(large: Path, small: Path) -> dict[str, list[Case]]:
    total, total_shuffled = "SELECT sum(price) FROM ticks", "SELECT sum(price) FROM shuffled"
    bare, costs = "SELECT max_profit(price) FROM ticks", profit(", 'fee', 0.5, 'fee_rate', 1e-5")
    merged = "SELECT max_profit_value(max_profit_merge(summary)) FROM summaries"
    summary = "SELECT max_profit_value(max_profit_summary(price, time)) FROM ticks"
    imported = f".import --csv '{large}' imported\nDROP TABLE imported;"
    return {
        "Against sum(price) over the same 5 million rows": [
            Case("max_profit(price)", bare, total, 1.25),
            Case("integer time", profit(""), total, 2, bare),
            Case("integer time, shuffled", profit("", "shuffled"), total_shuffled, 3, bare),
            Case("ISO text time", profit("", "texts"), "SELECT sum(price) FROM texts", 3, bare),
            Case("lag()", lag("ticks"), total, None, bare, slow=True),
            Case("lag(), shuffled", lag("shuffled"), total_shuffled, None, bare, slow=True),
            Case("fee and fee_rate", costs, total, 3),
            Case("the same by a recursive query", RECURSIVE, total, None, costs, slow=True),
            Case("plan and trades", trades("ticks"), total, 10, bare),
            Case("making a summary", summary, total, None, bare),
            Case("merging 500 summaries", merged, total, 0.01, bare),
        ],
        "Against the same window with sum(price)": [
            Case(f"frame of {n:,}", window("max_profit(price)", n), window("sum(price)", n), 1.25)
            for n in (10, 100_000)
        ],
        "Against the shell's .import of the same 5 million lines": [
            Case("max_profit_csv", csv(large), imported, 1, bare, slow=True)
        ],
        "Against a tenth of the work, so linear is 10": [
            *(
                Case(
                    f"{rule} 100 against 10",
                    profit(f", '{rule}', 100", "tenth"),
                    profit(f", '{rule}', 10", "tenth"),
                    12,
                )
                for rule in ("max_trades", "capacity")
            ),
            Case("plan and trades, 5 million rows", trades("ticks"), trades("tenth"), 12),
            Case("max_profit_csv, 5 million lines", csv(large), csv(small), 12, slow=True),
        ],
    }


def report(name: str, figure: float, unit: str, target: float | None, detail: str = "") -> None:
    verdict = "" if target is None else f"{'within' if figure <= target else 'MISSES'} {target:g}"
    print(f"  {name:36}{figure:9.3g} {unit:4}{verdict:13}{detail}", flush=True)


def measure(shell: Shell, case: Case, turns: int) -> None:
    pairs = [
        (shell.time(case.baseline), shell.time(case.query))
        for _ in range(min(turns, 3) if case.slow else turns)
    ]
    answer = pairs[0][1][1]
    if case.agrees_with:
        expected = shell.run(case.agrees_with + ";")
        if not math.isclose(float(answer), float(expected), rel_tol=1e-9):
            sys.exit(f"{case.name} gave {answer}, not {expected}")
    ratio = statistics.median(ours[0] / base[0] for base, ours in pairs)
    base_ms, our_ms = (1000 * statistics.median(pair[i][0] for pair in pairs) for i in (0, 1))
    report(case.name, ratio, "x", case.target, f"{our_ms:8.1f} ms / {base_ms:.1f} ms")


def peak_mib(options: argparse.Namespace, query: str, heap_limit_mib: int = 0) -> float:
    """SQLite's own high-water mark, in a fresh shell."""
    shell = Shell(options)
    output = shell.run(f"PRAGMA hard_heap_limit = {heap_limit_mib * MIB};\n.stats on\n{query};")
    shell.close()
    return int(re.findall(r"Memory Used:.*max (\d+)", output)[0]) / MIB


def measure_memory(options: argparse.Namespace, large: Path, small: Path) -> None:
    print("Peak heap; ten million rows run under their target as a hard_heap_limit")
    for name, arguments, time, limit in [
        ("max_profit(price)", "price", "value", 4),
        ("sorted, with a fee", "price, time, 'sorted', 1, 'fee', 0.5", "value", 4),
        ("integer time", "price, time", "value", 180),
        ("integer time, shuffled", "price, time", "value * 7654321 % 10000019", 360),
    ]:
        rows = f"SELECT {time} AS time, value % 977 / 8.0 AS price FROM generate_series(1, 1e7)"
        peak = peak_mib(options, f"SELECT max_profit({arguments}) FROM ({rows})", limit)
        report(name, peak, "MiB", limit)
    peaks = [peak_mib(options, csv(path)) for path in (large, small)]
    detail = f"{peaks[0]:8.0f} MiB / {peaks[1]:.0f} MiB"
    report("max_profit_csv, against a tenth", peaks[0] / peaks[1], "x", 12, detail)


def prepare(shell: Shell, large: Path, small: Path) -> None:
    shell.run(f"""
.parameter set :rows {ROWS}
.read '{HISTORY}'
CREATE TABLE texts AS SELECT datetime(time, 'unixepoch') AS time, price FROM ticks;
CREATE TABLE tenth AS SELECT * FROM ticks LIMIT {ROWS // 10};
CREATE TABLE summaries AS
SELECT max_profit_summary(price, time) AS summary FROM ticks GROUP BY (rowid - 1) / {ROWS // 500};
.headers on
.mode csv
.once '{large}'
SELECT * FROM texts;
.once '{small}'
SELECT * FROM texts LIMIT {ROWS // 10};
.headers off
.mode list""")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sqlite", default="sqlite3")
    parser.add_argument("--library", default="build/max_profit")
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument("--only", default="", help="time only the cases that match this pattern")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        large, small = Path(folder, "large.csv"), Path(folder, "small.csv")
        shell = Shell(options)
        prepare(shell, large, small)
        print(f"SQLite {shell.run('SELECT sqlite_version();')}, CPU time, median of turns")
        for heading, cases in speed_cases(large, small).items():
            print(heading)
            for case in cases:
                if re.search(options.only, case.name):
                    measure(shell, case, options.turns)
        chart = shell.run("SELECT length(max_profit_svg(max_profit_plan(price, time))) FROM ticks;")
        shell.close()
        if not options.only:
            measure_memory(options, large, small)
        print("Size")
        report("chart of 5 million rows", int(chart) / 1000, "KB", 500)


if __name__ == "__main__":
    main()
