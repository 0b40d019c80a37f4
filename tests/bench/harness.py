"""What the topics of `make bench` share: a shell that stays open, and ratios measured in turns."""

import argparse
import math
import re
import statistics
import subprocess
import sys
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
        if script.startswith(".") or "\n." in script:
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
    reset: str = ""  # runs, untimed, before each turn


def report(name: str, figure: float, unit: str, target: float | None, detail: str = "") -> None:
    verdict = "" if target is None else f"{'within' if figure <= target else 'MISSES'} {target:g}"
    print(f"  {name:36}{figure:9.3g} {unit:4}{verdict:13}{detail}", flush=True)


def profit(rules: str, table: str = "ticks") -> str:
    return f"SELECT max_profit(price, time{rules}) FROM {table}"


class Bench:
    """Each topic gets its own shell and folder."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.shell = Shell(options)

    def make_history(self, rows: int = ROWS) -> None:
        """The tables ticks(time, price), shuffled, and tenth, which is the first tenth of ticks."""
        self.shell.run(f""".parameter set :rows {rows}
.read '{HISTORY}'
CREATE TABLE tenth AS SELECT * FROM ticks LIMIT {rows // 10};""")

    def compare(self, heading: str, cases: list[Case]) -> None:
        print(heading)
        for case in cases:
            if re.search(self.options.only, case.name):
                self.measure(case)

    def measure(self, case: Case) -> None:
        shell, pairs = self.shell, []
        for _ in range(min(self.options.turns, 3) if case.slow else self.options.turns):
            shell.run(case.reset)
            pairs.append((shell.time(case.baseline), shell.time(case.query)))
        answer = pairs[0][1][1]
        if case.agrees_with:
            expected = shell.run(case.agrees_with + ";")
            if not math.isclose(float(answer), float(expected), rel_tol=1e-9):
                sys.exit(f"{case.name} gave {answer}, not {expected}")
        ratio = statistics.median(ours[0] / base[0] for base, ours in pairs)
        base_ms, our_ms = (1000 * statistics.median(pair[i][0] for pair in pairs) for i in (0, 1))
        report(case.name, ratio, "x", case.target, f"{our_ms:8.1f} ms / {base_ms:.1f} ms")

    def peak_mib(self, query: str, heap_limit_mib: int = 0) -> float:
        """SQLite's own high-water mark, in a fresh shell."""
        shell = Shell(self.options)
        output = shell.run(f"PRAGMA hard_heap_limit = {heap_limit_mib * MIB};\n.stats on\n{query};")
        shell.close()
        return int(re.findall(r"Memory Used:.*max (\d+)", output)[-1]) / MIB
