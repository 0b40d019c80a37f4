"""How long a call may run between two looks at its progress handler, and how soon an interrupt ends it."""

import sqlite3
import subprocess
import sys
import threading
import time
from itertools import pairwise
from pathlib import Path

from harness import HISTORY, ROWS, Bench, report

FEW = "FROM ticks WHERE rowid <= 60000"
CALLS = {
    "8,000 states": f"SELECT max_profit(price, time, 'cooldown', 8000) {FEW}",
    "swings": "SELECT max_profit(block, 'max_trades', 500000) FROM max_profit_blocks('store')",
    "curve": "SELECT max(gain) FROM max_profit_curve((SELECT max_profit_plan(price, time) FROM ticks))",
    "sorting": "SELECT max_profit(price, time) FROM shuffled",
    "plan and chart": "SELECT max_profit_svg(max_profit_plan(price, time)) FROM ticks",
    "regret": f"""SELECT max(regret) FROM max_profit_positions((
        SELECT max_profit_plan(price, time, 'min_hold', 500) {FEW}))""",
    "summary": f"SELECT max_profit_summary(price, time, 'capacity', 40) {FEW}",
    "window": f"""SELECT max(p) FROM (SELECT max_profit(price, time, 'capacity', 15)
        OVER (ROWS 20000 PRECEDING) AS p {FEW})""",
    "battery": """SELECT max_profit(price, time, 'power', 1, 'capacity', 9, 'minutes', 60, 'max_cycles', 99)
        FROM ticks WHERE rowid <= 500000""",
    "blocks": "SELECT max_profit(block, 'cooldown', 20) FROM max_profit_blocks('store')",
    "file": "SELECT count(*) FROM files, max_profit_csv(data)",
}


def longest_wait(db: sqlite3.Connection, sql: str) -> tuple[float, float]:
    """Between calls of a handler that is due every 1,000 instructions; and the whole call's time."""
    calls = [time.process_time()]
    db.set_progress_handler(lambda: calls.append(time.process_time()), 1000)
    db.execute(sql).fetchall()
    db.set_progress_handler(None, 0)
    calls.append(time.process_time())
    return max(b - a for a, b in pairwise(calls)), calls[-1] - calls[0]


def interrupt_delay(db: sqlite3.Connection, sql: str, after: float) -> float:
    start = time.perf_counter()
    threading.Timer(after, db.interrupt).start()
    try:
        db.execute(sql).fetchall()
    except sqlite3.OperationalError as error:
        if str(error) == "interrupted":
            return time.perf_counter() - start - after
        raise
    sys.exit(f"not interrupted: {sql}")


def main() -> None:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.enable_load_extension(True)
    db.load_extension(sys.argv[1])
    db.executescript(HISTORY.read_text().replace(":rows", str(ROWS)))
    db.executescript("""
        CREATE VIRTUAL TABLE store USING max_profit_store;
        INSERT INTO store SELECT '', time, price FROM ticks;
        CREATE TABLE files AS SELECT group_concat(time || ',' || price, char(10)) AS data FROM ticks;""")
    for name, sql in CALLS.items():
        wait, whole = longest_wait(db, sql)
        report(f"{name}: progress handler", wait, "s", 0.2, f"in a call of {whole:.1f} s")
        report(f"{name}: interrupt", interrupt_delay(db, sql, whole / 2), "s", 0.2)


def measure(bench: Bench) -> None:
    """In a Python that can load extensions, which a version manager's often cannot."""
    able = hasattr(sqlite3.Connection, "enable_load_extension")
    command = [sys.executable if able else "/usr/bin/python3", "-m", "topics.stopping"]
    library = Path(bench.options.library).absolute()
    sys.stdout.flush()
    subprocess.run([*command, library], cwd=HISTORY.parent, check=True)


if __name__ == "__main__":
    main()
