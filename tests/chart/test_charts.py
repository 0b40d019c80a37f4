"""max_profit_svg, read back by an XML parser."""

import math
import re
import xml.etree.ElementTree as ET

import pytest

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def chart(sql):
    def chart(price, rows, rules="", time="i", title="NULL"):
        lines = sql(f"""
            WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < {rows})
            SELECT max_profit_svg(max_profit_plan({price}, {time}{rules}), {title}) FROM n;""")
        return ET.fromstring("\n".join(lines))

    return chart


def texts(svg):
    return [element.text for element in svg.iter(SVG + "text")]


def points(svg, line=0):
    pairs = svg.findall(SVG + "polyline")[line].get("points").split()
    return [tuple(map(float, pair.split(","))) for pair in pairs]


def test_shows_prices_trades_axes_and_total(chart):
    svg = chart("substr('715364', i, 1)", 6, time="'2024-01-0' || i")
    heights = [y for _, y in points(svg)]
    assert sorted(range(6), key=heights.__getitem__) == [0, 4, 2, 5, 3, 1]
    assert {"Total profit 7 from 2 trades", "price", "2024-01-01", "2024-01-06"} <= set(texts(svg))
    marks = [group.find(SVG + "title").text for group in svg.iter(SVG + "g")]
    assert marks == ["long from 1 to 5: 4", "long from 3 to 6: 3"]


def test_long_and_short_differ_in_shape_and_pattern(chart):
    svg = chart("i % 2", 3, ", 'side', 'both'")
    assert (
        len({group.find(SVG + "path").get("d").split("m")[1] for group in svg.iter(SVG + "g")}) == 2
    )
    fills = [rect.get("fill") for rect in svg.findall(SVG + "rect[@opacity]")]
    assert sorted(fill.startswith("url(#") for fill in fills) == [False, True]


def test_thinning_keeps_the_peaks(chart):
    svg = chart("CASE i WHEN 33333 THEN 100 WHEN 44444 THEN -100 ELSE i % 2 END", 60000)
    heights = sorted(y for _, y in points(svg))
    assert len(heights) < 2000
    assert heights[1] - heights[0] > 100 and heights[-1] - heights[-2] > 100
    assert "Total profit 30198 from 29999 trades; the 30 largest are marked" in texts(svg)


def test_the_title_stays_text(chart):
    title = "'</text><script>&amp;\"é📈%s' || char(1, 9, 65535) || CAST(x'ff' AS TEXT)"
    svg = chart("i", 2, title=title)
    assert texts(svg)[0] == '</text><script>&amp;"é📈%s\ufffd\t\ufffd\ufffd'


@pytest.mark.parametrize(
    "price", ["0", "-5", "1e-320 * i", "8e307 * (3 - 2 * i)", "1e15 + i", "i * 1e-8", "1.79e308"]
)
@pytest.mark.parametrize("time", ["i + 0.5", "i * 1000000000000000000", "printf('%200d', i)"])
def test_extreme_numbers_stay_on_the_page(chart, price, time):
    drawn = points(chart(price, 2, time=time))
    assert len(drawn) == 2 and all(0 < x < 960 and 0 < y < 520 for x, y in drawn)


def test_one_row_and_none(chart):
    assert "time (1 row, evenly spaced)" in texts(chart("5", 1))
    assert texts(chart("NULL", 1)) == [
        "Maximum profit",
        "Total profit 0 from 0 trades; there are no prices",
    ]


def ticks(svg):
    """The labels of the scales, as pairs of a value and a height, from the bottom up."""
    labels = svg.findall(SVG + "text[@text-anchor='end']")
    numbers = [label for label in labels if re.fullmatch(r"[-+.e\d]+", label.text)]
    return [(float(label.text), float(label.get("y")) - 4) for label in numbers]


def read_off(line, scale, warp=float):
    """The values of a line's points, as a ruler between the outer ticks gives them."""
    (low, bottom), (high, top) = scale[0], scale[-1]
    return [warp(low) + (warp(high) - warp(low)) * (bottom - y) / (bottom - top) for _, y in line]


def test_a_strategy_shows_its_equity_below_its_prices(chart):
    svg = chart("100 + substr('0215', i, 1)", 4, ", 'position', i < 3, 'fee', 2")
    prices, equity = points(svg), points(svg, 1)
    assert "equity" in texts(svg) and max(y for _, y in prices) < min(y for _, y in equity)
    assert [x for x, _ in prices] == [x for x, _ in equity]
    lower = [tick for tick in ticks(svg) if tick[0] < 50]
    upper = [tick for tick in ticks(svg) if tick[0] > 50]
    assert read_off(equity, lower) == pytest.approx([-2, 0, -1, -1], abs=0.01)
    assert read_off(prices, upper) == pytest.approx([100, 102, 101, 105], abs=0.01)
    assert texts(svg)[0] == "Given positions"
    assert "equity" not in texts(chart("i", 4))


@pytest.mark.parametrize(
    "prices",
    [
        (1, 11, 3),
        (0.003, 0.9, 0.02),
        (178, 63000, 3200),
        (1e-200, 1e-30, 1),
        (1e300, 1.7e308, 1e301),
    ],
)
def test_a_wide_range_under_capital_is_logarithmic(chart, prices):
    price = "CASE i WHEN 1 THEN {} WHEN 2 THEN {} ELSE {} END".format(*prices)
    svg = chart(price, 3, ", 'capital', 1")
    assert "price (logarithmic)" in texts(svg)
    scale, want = ticks(svg), [math.log(price) for price in prices]
    half_a_pixel = (max(want) - min(want)) / 500
    assert read_off(points(svg), scale, math.log) == pytest.approx(want, abs=half_a_pixel)
    assert len(scale) > 3 and all(a[1] - b[1] > 25 for a, b in zip(scale, scale[1:]))
    assert all(f"{value:e}"[:4] in ("1.00", "2.00", "5.00") for value, _ in scale)


@pytest.mark.parametrize(
    ("price", "rules"),
    [("i", ", 'capital', 1"), ("i * i", ""), ("i * i * 1e-300", ", 'capital', 1")],
)
def test_other_price_axes_are_linear(chart, price, rules):
    assert "price" in texts(chart(price, 10, rules))


def time_labels(svg, line=0):
    labels = svg.findall(f"{SVG}text[@y='{470 + 14 * line}']")
    places = [float(label.get("x")) for label in labels]
    for left, right, label in zip(places, places[1:], labels):
        assert right - left > 7 * len(label.text)
    return " ".join(label.text for label in labels)


def dates(unit, start="2023-11-14 22:13:20"):
    return f"datetime('{start}', (i - 1) || ' {unit}')"


@pytest.mark.parametrize(
    ("time", "rows", "labels"),
    [
        ("i + 36", 1000, "200 400 600 800 1000"),
        ("i - 3", 4, "-2 -1 0 1"),
        ("i * 0.013", 50, "0.1 0.2 0.3 0.4 0.5 0.6"),
        ("i * 1e20", 3, "1e+20 2e+20 3e+20"),
        ("i * i * 7 + 100", 2, "120"),
        ("CASE WHEN i < 99 THEN i ELSE 1000 END, 'tiebreak', i", 500, "200"),
        (dates("years"), 90, "2040 2060 2080 2100"),
        (dates("years", "0000-01-01"), 9999, "0000 2000 4000 6000 8000"),
        (dates("months", "2023-11-01"), 4, "2023-11 2023-12 2024-01 2024-02"),
        (dates("days"), 600, "2024-01 2024-04 2024-07 2024-10 2025-01 2025-04 2025-07"),
        (dates("days"), 30, "2023-11-20 2023-11-27 2023-12-04 2023-12-11"),
        (dates("hours", "1969-12-31 05:00"), 35, "06:00 12:00 18:00 00:00 06:00 12:00"),
        (dates("seconds"), 31, "22:13:20 22:13:25 22:13:30 22:13:35 22:13:40 22:13:45 22:13:50"),
        ("'2024-01-01 10:00:00.' || (25 + 10 * i)", 3, "10:00:00.4 10:00:00.5"),
        ("'09:' || (i + 26)", 20, "09:30 09:35 09:40 09:45"),
        # Too small, too large, or just as likely a date with its hour.
        ("300000000 + i", 2, "300000001 300000002"),
        ("20240100 + i", 2, "20240101 20240102"),
        ("2024013100 + i", 2, "2024013101 2024013102"),
        ("2024013123 + i", 2, "01:52:04 01:52:05"),
        ("2100000000 + i", 2, "13:20:01 13:20:02"),
        ("20240131090000 + i", 2, "20240131090001"),
    ],
)
def test_time_ticks_are_round(chart, time, rows, labels):
    assert time_labels(chart("i % 5", rows, time=time)) == labels


@pytest.mark.parametrize(
    ("time", "ends"),
    [
        ("7, 'tiebreak', i", "7 to 7"),
        ("5000000000000000000 + i", "5e+18 to 5e+18"),
        ("(3 - 2 * i) * 1.5e308", "-1.5e+308 to 1.5e+308"),
        ("i * 1e-300", "1e-300 to 2e-300"),
        ("'10:00:00.25000' || i", "10:00:00.25 to 10:00:00.25"),
        ("'1969-12-31 23:59:59.500' || i", "1969-12-31 23:59:59.5 to 1969-12-31 23:59:59.5"),
    ],
)
def test_times_without_round_ones_between_them_show_only_their_ends(chart, time, ends):
    svg = chart("i", 2, time=time)
    assert ends in texts(svg) and not time_labels(svg)


@pytest.mark.parametrize("unit", ["1", "1.0", "1000", "1000000", "1000000000", "1e9"])
def test_epoch_times_show_as_dates(chart, unit):
    svg = chart("i % 5", 48, time=f"(1700000000 + (i - 1) * 3600) * {unit}")
    assert time_labels(svg) == " ".join(["00:00 06:00 12:00 18:00"] * 2)
    assert time_labels(svg, 1) == "2023-11-15 2023-11-16"
    assert {
        "2023-11-14 22:13:20 to 2023-11-16 21:13:20",
        "time in UTC (48 rows, evenly spaced)",
    } <= set(texts(svg))


@pytest.mark.parametrize("offset", ["-03:30", "+05:45"])
def test_times_keep_the_offset_of_the_first(chart, offset):
    svg = chart("i", 3, time=f"'2024-01-01 2' || i || ':00{offset}'")
    assert (time_labels(svg), time_labels(svg, 1)) == ("21:00 22:00 23:00", "2024-01-01")
    assert f"time in UTC{offset} (3 rows, evenly spaced)" in texts(svg)


def test_a_tick_stands_between_its_rows(chart):
    svg = chart("i", 4, time="i * 10 - 5")
    rows = [x for x, _ in points(svg)]
    ticks = [float(label.get("x")) for label in svg.findall(SVG + "text[@y='470']")]
    assert ticks == pytest.approx([(a + b) / 2 for a, b in zip(rows, rows[1:])], abs=0.1)


BATTERY = ", 'minutes', 60, 'power', 1, 'capacity', 2"


def test_a_battery_has_its_ticks_where_its_rows_start(chart):
    svg = chart("i", 4, BATTERY)
    ticks = [float(label.get("x")) for label in svg.findall(SVG + "text[@y='470']")]
    assert ticks == [x for x, _ in points(svg)[::2]]


def level_paths(svg):
    """The corners of each, as levels. The axis's labels give the scale."""
    labels = {t.text: float(t.get("y")) - 4 for t in svg.findall(SVG + "text[@text-anchor='end']")}
    paths = [path.get("d") for path in svg.findall(SVG + "path[@fill='#3f7fb8']")]
    heights = [re.findall(r"(?:V|L\S+ )([\d.]+)", path) for path in paths]
    return [
        [round(2 * (labels["0"] - float(y)) / (labels["0"] - labels["2"]), 2) for y in ys]
        for ys in heights
    ]


def test_a_battery_shows_its_level_below_its_prices(chart):
    svg = chart("substr('12589', i, 1) * 10", 5, BATTERY + ", 'initial', 0.5, 'final', 0")
    assert {"Total profit 150 from 1 cycle", "price", "level", "charging", "discharging"} <= set(
        texts(svg)
    )
    assert level_paths(svg) == [[0.5, 1.5, 2, 2, 1, 0, 0]]
    assert len(points(svg)) == 10 and max(y for _, y in points(svg)) < 326
    shades = svg.find(SVG + "g")
    assert [shade.get("fill").startswith("url(#") for shade in shades] == [False, False, True, True]
    places = [x for x, _ in points(svg)[::2]]
    assert [float(shade.get("x")) for shade in shades] == places[:2] + places[3:]


def test_a_battery_shows_an_import_price_of_its_own(chart):
    svg = chart("1", 300, BATTERY + ", 'ask', i")
    assert len(svg.findall(SVG + "polyline")) == 2
    assert {"import", "export", "Total profit 0 from 0 cycles"} <= set(texts(svg))


@pytest.mark.parametrize(("rows", "period", "bars"), [(6720, 4, 70), (3360, 40, 840)])
def test_a_long_battery_shows_its_mean_and_highest_level(chart, rows, period, bars):
    """It charges in the first two rows of a period, and discharges in the next two."""
    svg = chart(
        f"CASE (i - 1) % {period} / 2 WHEN 0 THEN 10 WHEN 1 THEN 90 ELSE 50 END", rows, BATTERY
    )
    highest, mean = level_paths(svg)
    busy = [1] + [0] * (period // 4 - 1)
    assert mean[:-1] == busy * (bars // len(busy)) and highest == [2 * level for level in mean]


def test_a_battery_without_rows(chart):
    assert (
        texts(chart("NULL", 1, BATTERY))[1] == "Total profit 0 from 0 cycles; there are no prices"
    )


@pytest.mark.parametrize(
    ("gain", "figure"),
    [
        ("0.000012345678", "1.23e-05"),
        ("0.0123456", "0.0123"),
        ("8.97297", "8.97"),
        ("12.5", "12.50"),
        ("1525.92333863", "1525.92"),
        ("36119.25", "36119"),
        ("6.0221e23", "6.02e+23"),
        ("9007199254740993", "9007199254740993"),
    ],
)
def test_totals_are_rounded_unless_they_are_integers(chart, gain, figure):
    assert f"Total profit {figure} from 1 trade" in texts(chart(f"(i - 1) * {gain}", 2))


@pytest.mark.parametrize(
    ("cycles", "figure"), [(8.97297, "8.97 cycles"), (1.001, "1 cycle"), (677.79, "678 cycles")]
)
def test_cycles_are_rounded(chart, cycles, figure):
    svg = chart("i % 2", 3000, f"{BATTERY}, 'max_cycles', {cycles}")
    assert texts(svg)[1].endswith(f" from {figure}")
