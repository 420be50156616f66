"""The pages of `trace --sweep` and `view`."""

import math

import pytest

NAME = "&lt;b&gt; %{y}"

# Beer's law, over more than ten decades.
SLAB = f"""
trace = {{ rays = 64, min_power = 1e-20 }}
source = [{{ type = "beam", radius = 1 }}]
material.ink = {{ index = 1, absorption = 0 }}
object = [
  {{ name = "slab", shape = "box", size = [9, 9, 1], position = [0, 0, 2], material = "ink" }},
  {{ name = "{NAME}", shape = "disc", radius = 2, position = [0, 0, 5], detector.pixels = [1, 1] }},
]
"""


def test_a_sweep_draws_its_curve_over_ten_decades(fulgor, page):
    fulgor.trace(SLAB, "slab", "--sweep", "material.ink.absorption=0:24:4")
    page.open(fulgor.folder / "slab/report.html")
    curve = page.trace("sweep-plot", "scatter")
    assert curve["x"] == [0, 8, 16, 24]
    assert curve["y"] == pytest.approx([math.exp(-x) / 4 for x in curve["x"]], rel=1e-4, abs=0)
    low, high = page.value("document.getElementById('sweep-plot').layout.yaxis.range")
    assert high - low > 10
    assert page.texts("#sweep-plot .legendtext") == [NAME]
    assert len(page.texts("#sweep-plot .errorbar")) == 4
    assert len(page.texts("#steps tbody tr")) == 4

    page.choose("#quantity", "power (W)")
    assert page.trace("sweep-plot", "scatter")["y"][0] == pytest.approx(1)


def test_a_view_shows_sections_faces_and_overlaps(fulgor, page):
    page.open(fulgor.folder / fulgor("view", "telescope.toml")["page"])
    assert "tube.1 and vanes" in page.find("#overlaps").text
    assert "z_min, rim, z_max, bevel" in page.find("#objects").text
    assert page.trace("space-plot", "mirror")["x"]
    assert page.trace("section-plot", "rays")["x"].count(None) == 48
    assert page.find("#space-plot canvas").is_displayed()

    def primary():
        mirrors = page.trace("section-plot", "mirror")
        return [(z, h) for z, h in zip(mirrors["x"], mirrors["y"], strict=True) if z is not None and z > -100]

    assert max(h for _, h in primary()) == pytest.approx(100)
    assert [z for z, _ in primary()] == pytest.approx([-(h**2) / 2400 for _, h in primary()], abs=0.02)
    page.choose("#plane", "xz")
    assert "x (mm)" in page.find("#section-plot").text
    page.find("#offset").send_keys("60\n")
    assert max(h for _, h in primary()) == pytest.approx(80, abs=0.3)
