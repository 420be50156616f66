"""The path table of a run: sorting, picking a path, and dragging a box."""

import math
import shlex

import pytest

# A ray at 45 degrees through a plate, whose ghosts land ever higher on the screen. Each is in a cell of its own.
PLATE = """
trace = { rays = 64, min_power = 1e-12, below_min = "drop", polarization = false }
source = [{ name = "laser", type = "ray", position = [1, -30, 0], direction = [0, 1, 1] }]
object = [
  { name = "a&amp;b", shape = "box", size = [64, 200, 10], position = [0, 0, 10], material = 1.5 },
  { name = "screen", shape = "rectangle", size = [64, 64], position = [0, 0, 20], detector.pixels = [64, 64] },
]
"""
SHIFT = 10 * math.tan(math.asin(math.sqrt(0.5) / 1.5))
LANDINGS = [-20 + (2 * order + 1) * SHIFT for order in range(5)]
RS = ((math.sqrt(0.5) - math.sqrt(1.75)) / (math.sqrt(0.5) + math.sqrt(1.75))) ** 2
R = (RS + RS**2) / 2
POWERS = [(1 - R) ** 2 * R ** (2 * order) for order in range(5)]


@pytest.fixture(scope="module")
def plate(fulgor):
    fulgor.trace(PLATE, "plate")
    return fulgor.folder / "plate/report.html"


def column(page, key):
    place = page.value("arguments[0].parentNode.cellIndex", page.find(f"#paths [data-key={key}]"))
    return page.texts(f"#paths td:nth-child({place + 1})")


def numbers(page, key):
    return [float(text) for text in column(page, key)]


def test_the_table_can_be_read_sorted_and_narrowed(page, plate):
    page.open(plate)
    assert numbers(page, "power") == pytest.approx(POWERS, rel=1e-3, abs=0)
    assert column(page, "path")[2] == "a&amp;b.z_min › (R a&amp;b.z_max › R a&amp;b.z_min) ×2 › a&amp;b.z_max"
    assert "Other" in page.find("#other").text
    assert "2 " + column(page, "power")[1] in page.find("#breakdown").text

    page.find("[data-key=power]").click()
    assert numbers(page, "ghost") == [8, 6, 4, 2, 0]
    page.find("[data-key=rank]").click()
    assert numbers(page, "ghost") == [0, 2, 4, 6, 8]
    page.find("#search").send_keys("z_m")
    assert len(column(page, "path")) == 5
    page.find("#search").send_keys("u")
    assert column(page, "path") == []


def test_picking_a_path_draws_its_rays_in_both_views(page, plate):
    page.open(plate)
    assert page.trace("section-plot", "rays") is None
    for row in [1, 3]:
        page.find(f"tr[data-row='{row}']").click()
        assert page.find("#caption").text.startswith(f"Path {row + 1}: laser")
        flat, solid = page.trace("section-plot", "rays"), page.trace("space-plot", "rays")
        end = flat["x"].index(None) - 1
        assert end == 3 + 2 * row
        assert (flat["x"][end], flat["y"][end]) == pytest.approx((20, LANDINGS[row]), abs=1e-3)
        assert [solid[axis][end] for axis in "xyz"] == pytest.approx([1, LANDINGS[row], 20], abs=1e-3)
    page.find("tr[data-row='3']").click()
    assert page.trace("section-plot", "rays") is None


def test_a_box_lists_the_paths_that_light_it(page, plate):
    page.open(plate)
    page.drag("map-plot", (-8, -8), (8, 12))
    page.wait_for("document.querySelector('#command')")
    assert numbers(page, "rank") == [2, 3]
    assert numbers(page, "box") == pytest.approx(POWERS[1:3], rel=0.06)  # It shows two digits.
    assert "coarse" in page.find("#region").text
    *start, region = shlex.split(page.find("#command").text)
    assert start == ["fulgor", "explain", "plate", "--detector", "screen", "--region"]
    assert [float(end) for end in region.split(",")] == pytest.approx([-8, -8, 8, 12], abs=0.3)

    page.drag("map-plot", (2, -20), (20, -10))  # Half of the direct path's cell.
    page.wait_for("document.querySelectorAll('#paths tbody tr').length === 1")
    assert numbers(page, "box") == pytest.approx([POWERS[0] / 2], rel=0.15)
    page.find("#clear").click()
    assert len(column(page, "path")) == 5


def test_a_long_table_comes_in_parts_and_a_weak_path_says_that_it_has_no_rays(fulgor, page):
    fulgor("trace", "double_gauss.zmx", "--rays", "2000", "--device", "cpu", "-o", "lens")
    page.open(fulgor.folder / "lens/report.html")
    assert column(page, "path")[0] == "lens.1–11"
    assert len(column(page, "path")) == 100
    page.find("#more").click()
    assert len(column(page, "path")) == 400
    page.find("[data-key=power]").click()
    page.find("#paths tbody tr").click()
    assert "no rays" in page.find("#caption").text

    whole = page.find("#totals").text
    page.choose("#light", "ghosts")
    assert float(page.find("#totals").text.split()[0]) < 0.1 * float(whole.split()[0])


def test_the_command_for_a_box_runs_and_its_own_page_has_the_peaks(fulgor, page, plate):
    page.open(plate)
    page.drag("map-plot", (-8, -8), (8, 12))
    page.wait_for("document.querySelector('#command')")
    answer = fulgor(*shlex.split(page.find("#command").text)[1:], "--device", "cpu")
    assert answer["power"] == pytest.approx(sum(POWERS[1:3]), rel=1e-3)
    assert page.requests() == [plate.as_uri()]

    page.open(plate.parent / "explain/report.html")
    assert numbers(page, "peak") == pytest.approx(POWERS[1:3], rel=1e-3)  # A pixel is 1 mm square.
