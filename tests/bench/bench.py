"""`make bench`: CPU time and memory as ratios. Each file in topics/ has a function measure(bench)."""

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import Bench

TOPICS = sorted(path.stem for path in Path(__file__).with_name("topics").glob("*.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sqlite", default="sqlite3")
    parser.add_argument("--library", default="build/max_profit")
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument("--topic", action="append", choices=TOPICS, help="by default, all")
    parser.add_argument("--only", default="", help="time only the cases that match this pattern")
    options = parser.parse_args()
    for topic in options.topic or TOPICS:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(options, Path(folder))
            version = bench.shell.run("SELECT sqlite_version();")
            print(f"== {topic}: SQLite {version}, CPU time, median of turns")
            importlib.import_module(f"topics.{topic}").measure(bench)
            bench.shell.close()


if __name__ == "__main__":
    main()
