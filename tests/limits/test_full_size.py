"""`make test-limits`: the large limits at full size, under caps on memory and time."""

import resource

import pytest

MIB = 1 << 20


@pytest.fixture
def capped(expect):
    def capped(script, answer, mib):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (mib * MIB, mib * MIB))

        expect(script, answer, preexec_fn=cap, timeout=240)

    return capped


def profit(rows, arguments, time="value"):
    series = f"SELECT {time} AS time FROM generate_series(0, {rows - 1})"
    return f"SELECT max_profit({arguments}) FROM ({series});"


def test_100_million_rows_in_order(capped):
    capped(profit(10**8, "time % 2, time"), "50000000", 1650)


def test_100_million_rows_shuffled(capped):
    capped(profit(10**8, "time % 2, time", "value * 61803399 % 100000000"), "50000000", 3200)


def test_one_row_more_is_refused(capped):
    capped(profit(10**8 + 1, "time % 2, time"), "! limit of 100000000 ... 'sorted', 1", 1650)


@pytest.mark.parametrize("arguments", ["time % 2", "time % 2, time, 'sorted', 1"])
def test_streams_have_no_limit(capped, arguments):
    capped(profit(10**8 + 2, arguments), "50000001", 64)


def test_ten_thousand_states(capped):
    capped(profit(20_000, "time % 2, time, 'max_trades', 4999, 'ask', time % 2"), "4999", 64)


@pytest.mark.parametrize(
    ("rows", "answer"), [(58_823_528, "29411764"), (58_823_529, "! BLOB limit of 1000000000 bytes")]
)
def test_a_plan_at_the_blob_limit(capped, rows, answer):
    plan = f"SELECT max_profit_plan(value % 2, value) FROM generate_series(0, {rows - 1})"
    capped(f"SELECT sum(profit) FROM max_profit_trades(({plan}));", answer, 4500)


@pytest.mark.parametrize(("blocks", "answer"), [(500, "50000000"), (501, "! too big")])
def test_a_file_at_the_blob_limit(capped, tmp_path, blocks, answer):
    path = tmp_path / "large.csv"
    with path.open("w") as file:
        for block in range(blocks):
            file.write(f"{1_700_000_000 + block},12345.67\n" * 100_000)
    try:
        capped("SELECT count(*) FROM max_profit_csv(readfile('large.csv'));", answer, 4500)
    finally:
        path.unlink()
