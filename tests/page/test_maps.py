"""The maps, the ledger and the names on the report of a run."""

import shlex

import pytest

# 3 W in one of 2048 x 64 pixels of 0.25 x 1 mm. The far field takes what passes the screen.
SPOT = """
trace.rays = 4096
source = [
  { name = "pencil", type = "ray", power = 3, position = [100.1, 10.5, 0] },
  { name = "lamp", type = "point", half_angle = 20, position = [0, 0, 6] },
]
object = [
  { name = "screen", shape = "rectangle", size = [512, 64], position = [0, 0, 5], detector.pixels = [2048, 64] },
  { name = "wall", shape = "tube", radius = 5, length = 20, position = [0, 0, 20], detector.pixels = [8, 8] },
]
far_field = [{ name = "sky", half_angle = 30, pixels = [8, 6] }]
"""

MARKUP = "</script><!--<img src=x onerror=alert(1)><b>"
NAME = "it's &lt;i&gt; %{x} $(id) `id`"


def brightest(page):
    heatmap = page.trace("map-plot", "heatmap")
    value, column, row = max((z, i, j) for j, zs in enumerate(heatmap["z"]) for i, z in enumerate(zs) if z is not None)
    return value, heatmap["x"][column : column + 2], heatmap["y"][row : row + 2]


def test_a_hot_pixel_shows_at_its_place_on_every_scale(fulgor, page):
    summary = fulgor.trace(SPOT, "spot")
    page.open(fulgor.folder / "spot/report.html")
    peak = summary["detectors"]["screen"]["peak_irradiance"]
    assert peak == pytest.approx(12, rel=0.01)
    value, (left, right), (low, high) = brightest(page)
    assert 10**value == pytest.approx(peak, rel=0.002)
    assert left < 100.1 < right
    assert low < 10.5 < high
    # No cell is narrower than a pixel of the screen, which would drop it.
    assert len(page.trace("map-plot", "heatmap")["z"][0]) <= page.find("#map-plot .nsewdrag").rect["width"]

    page.choose("#scale", "linear")
    assert brightest(page)[0] == pytest.approx(peak, rel=0.002)
    page.choose("#kind", "errors")
    assert brightest(page)[0] < 0.01 * peak

    for detector, words in [("sky", ["polar angle (°)", "W/sr"]), ("wall", ["azimuth (°)", "z (mm)", "W/mm²"])]:
        page.choose("#detector", detector)
        assert all(word in page.find("#map").text for word in words)
    assert "Emitted 4.00000 100 %" in page.find("#ledger").text


def test_names_stay_text(fulgor, page):
    scene = f"""
    trace.rays = 64
    source = [{{ name = "{NAME}", type = "beam", radius = 3 }}]
    finish."{MARKUP}".reflect = 0.5
    [[object]]
    name = "{NAME}"
    shape = "rectangle"
    size = [10, 10]
    position = [0, 0, 5]
    detector.pixels = [4, 4]
    """
    folder = "<b>a b"
    fulgor.trace(scene, folder)
    page.open(fulgor.folder / folder / "report.html")
    assert MARKUP in page.find("#warnings").text
    assert folder in page.find("h1").text
    assert NAME in page.find("#ledger").text
    assert page.texts("img, header b, #warnings b") == []

    page.point_at("section-plot", 0, 0)
    page.wait_for("document.querySelector('#section-plot .hovertext')")
    assert page.texts("#section-plot .hovertext") == [NAME]

    page.drag("map-plot", (-4, -4), (4, 4))
    page.wait_for("document.querySelector('#command')")
    assert shlex.split(page.texts("#command")[0])[:6] == ["fulgor", "explain", folder, "--detector", NAME, "--region"]


def test_the_3d_view_shows_where_light_lands_on_a_face(fulgor, page):
    scene = """
    trace.rays = 64
    source = [{ type = "ray", position = [0, 0, 3], direction = [0, 1, 0] }]
    object = [{ name = "wall", shape = "tube", radius = 5, length = 20, detector.pixels = [30, 30] }]
    """
    peak = fulgor.trace(scene, "wall")["detectors"]["wall"]["peak_irradiance"]
    page.open(fulgor.folder / "wall/report.html")
    mesh = page.trace("space-plot", "detector", "x, y, z, i, intensity, cmin")
    lit = [corner for corner, value in zip(mesh["i"], mesh["intensity"], strict=True) if value > mesh["cmin"]]
    assert 10 ** max(mesh["intensity"]) == pytest.approx(peak, rel=0.002)
    assert lit
    for corner in lit:
        assert [mesh[axis][corner] for axis in "xyz"] == pytest.approx([0, 5, 3], abs=0.7)
