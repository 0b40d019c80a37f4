"""Holding limits, given positions, equity and regret."""

from harness import Bench, Case, profit, report

ROWS = 2_000_000


def plan(rules: str, table: str) -> str:
    return f"(SELECT max_profit_plan(price, time{rules}) FROM {table})"


def positions(plan: str, column: str = "price") -> str:
    return f"SELECT sum(position), sum({column}) FROM max_profit_positions({plan})"


def regret(name: str, plan: str, target: float = 3) -> Case:
    return Case(name, positions(plan, "regret"), positions(plan), target)


def equity(name: str, plan: str) -> Case:
    return Case(f"equity, {name}", positions(plan, "equity"), positions(plan), 1.2)


def position_cases() -> list[Case]:
    """The strategy is stored beside the prices, as an ask is."""
    return [
        Case(
            f"position{rules}",
            profit(f"{rules}, 'position', held", "strategy"),
            profit(f"{rules}, 'ask', ask", "strategy"),
            1.5,
        )
        for rules in ("", ", 'side', 'both', 'fee', 0.5", ", 'min_hold', 10")
    ]


def measure(bench: Bench) -> None:
    bench.make_history(ROWS)
    bench.shell.run(f"CREATE TABLE made AS SELECT {plan('', 'ticks')} AS plan;")
    bench.compare(
        "Against a tenth of the states, so linear is 10",
        [
            Case(
                f"{rule} 100 against 10",
                profit(f", '{rule}', 100", "tenth"),
                profit(f", '{rule}', 10", "tenth"),
                12,
            )
            for rule in ("min_hold", "max_hold")
        ],
    )
    bench.shell.run("""CREATE TABLE strategy AS
        SELECT *, price + 0.01 AS ask, rowid / 20 % 2 * (rowid < 1999900) AS held FROM ticks;""")
    bench.compare("Given positions, against the same call with an ask", position_cases())
    scored = plan(", 'capital', 100, 'fee_rate', 1e-5, 'position', held", "strategy")
    bench.shell.run(f"CREATE TABLE scored AS SELECT {scored} AS plan;")
    bench.compare(
        "A plan and its positions with equity, against the same with the price",
        [
            equity("no rules", plan("", "ticks")),
            equity("both sides and a fee", plan(", 'side', 'both', 'fee', 0.5", "ticks")),
            equity("a strategy with capital", scored),
            equity("a plan that is made", "(SELECT plan FROM made)"),
            equity("a strategy that is made", "(SELECT plan FROM scored)"),
        ],
    )
    bench.compare(
        "A plan and its positions with regret, against the same without",
        [
            regret("no rules", plan("", "ticks")),
            regret("both sides and a fee", plan(", 'side', 'both', 'fee', 0.5", "ticks")),
            regret("capital", plan(", 'capital', 100, 'fee_rate', 1e-5", "tenth")),
            regret("min_hold 100", plan(", 'min_hold', 100", "tenth")),
            regret("max_hold 100", plan(", 'max_hold', 100", "tenth")),
            regret("a plan that is already made", "(SELECT plan FROM made)"),
        ],
    )
    if bench.options.only:
        return
    print("Peak heap that regret adds, for a million rows")
    rows = "(SELECT value AS time, value * 7 % 977 AS price FROM generate_series(1, 1e6))"
    for name, rules in [("no rules", ""), ("min_hold 100", ", 'min_hold', 100")]:
        file = bench.folder / "plan"
        bench.shell.run(f"SELECT writefile('{file}', {plan(rules, rows)});")
        more, less = (bench.peak_mib(positions(f"readfile('{file}')", c)) for c in ("regret", "1"))
        report(name, more - less, "MiB", None)
