"""max_profit_svg, read back by an XML parser."""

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


def points(svg):
    pairs = svg.find(SVG + "polyline").get("points").split()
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
    assert "Total profit 30198 from 29999 trades; the 30 best are marked" in texts(svg)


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
