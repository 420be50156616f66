"""What optics jobs give. Powers are in W, and every error is one standard error.

scripts/generate/results writes what stands between "# results" and "# end", from the declarations in C++.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal

from fulgor import _jobs
from fulgor._arrays import Floats, Singles
from fulgor._plots import axes_or_new, draw_image, panels
from fulgor._tables import File

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, kw_only=True, eq=False)
class Estimate:
    # results
    """A power and its error.

    power: Power (W).
    error: Standard error of the power (W).
    """

    power: float
    error: float
    # end


@dataclass(frozen=True, kw_only=True)
class PathEvent:
    # results
    """What happened to light at a face.

    face: The face, as OBJECT.FACE.
    kind: What happened there.
    order: Order of a diffraction.
    part: The part of a mesh or a CAD model that the face is of, if its file names one.
    """

    face: str
    kind: Literal["reflect", "transmit", "scatter", "diffract"]
    order: int
    part: str
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class LightPath(Estimate):
    # results
    """One way by which light reached a detector.

    peak_irradiance: Its peak, which only `explain` gives (W/unit2).
    peak_error: Error of that peak (W/unit2).
    source: The source's name, or else its number from 1.
    ghost_order: How many of its events were not intended, other than scatter.
    scatter_order: How often it was scattered.
    outline: Its events in a few words.
    events: Its events, from the source on.
    rays: The corners (n, 3) of a few rays, for the strongest paths.
    """

    peak_irradiance: float | None
    peak_error: float
    source: str
    ghost_order: int
    scatter_order: int
    outline: str
    events: list[PathEvent] = field(repr=False)
    rays: list[Floats] = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class PathTable:
    # results
    """The light on a detector, by the way that it came.

    paths: The strongest paths, in order; in summary.json the first 100.
    other: The light of all paths that are not listed.
    by_last_scatter: All the light, by the face at which it last scattered.
    by_ghost_order: All the light, by ghost order from 0. Order 15 holds the higher ones too.
    by_scatter_order: All the light, by scatter order from 0. Order 15 holds the higher ones too.
    """

    paths: list[LightPath] = field(repr=False)
    other: Estimate
    by_last_scatter: dict[str, Estimate]
    by_ghost_order: list[Estimate] = field(repr=False)
    by_scatter_order: list[Estimate] = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Axis:
    # results
    """Equal cells.

    name: The coordinate.
    unit: Its unit.
    step: Width of a cell.
    centers: Centre of each cell (unit).
    """

    name: str
    unit: str
    step: float
    centers: Floats = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Exposure(Estimate):
    # results
    """Light with its maps, as (rows, columns). For a far field they hold intensity, in W/sr.

    peak_irradiance: Estimate of the true peak, which noisy pixels exceed (W/unit2).
    peak_error: Error of the peak, from noise and from smoothing (W/unit2).
    irradiance: Map of the light, with row 0 at -y (W/unit2).
    irradiance_error: Map of its standard error (W/unit2).
    """

    peak_irradiance: float
    peak_error: float
    irradiance: Floats = field(repr=False)
    irradiance_error: Floats = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Ghosts(Exposure):
    # results
    """The stray light: all that did not take an intended path.

    direct_power: Power that took an intended path (W).
    direct_error: Standard error of that power (W).
    ratio: Ghost power over direct power. NaN, or null in JSON, if no light came directly.
    ratio_error: Standard error of the ratio.
    """

    direct_power: float
    direct_error: float
    ratio: float
    ratio_error: float
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Color:
    # results
    """The light as the CIE 1931 observer sees it. For a far field, read cd for lx.

    lumens: Luminous flux (lm).
    error: Standard error of the flux (lm).
    peak_illuminance: Estimate of the true peak, which noisy pixels exceed (lx).
    peak_error: Error of the peak, from noise and from smoothing (lx).
    chromaticity: x and y of all the light.
    tristimulus: Maps of X, Y and Z. Y is the illuminance (lx).
    illuminance_error: Map of the standard error of Y (lx).
    """

    lumens: float
    error: float
    peak_illuminance: float
    peak_error: float
    chromaticity: tuple[float, float]
    tristimulus: tuple[Floats, Floats, Floats] = field(repr=False)
    illuminance_error: Floats = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Stokes:
    # results
    """The Stokes parameters Q, U and V.

    power: Q, U and V, summed over the detector (W).
    error: Their standard errors (W).
    degree_of_polarization: Degree of polarisation of that sum. NaN, or null in JSON, if the detector is dark.
    maps: Maps of Q, U and V (W/unit2).
    """

    power: Floats
    error: Floats
    degree_of_polarization: float
    maps: tuple[Floats, Floats, Floats] = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class BinnedPower:
    # results
    """The power in equal bins of wavelength.

    range: The shortest and the longest wavelength (nm).
    wavelength: The bins.
    power: Power in each bin (W).
    error: Standard error in each bin (W).
    """

    range: Floats
    wavelength: Axis
    power: Floats = field(repr=False)
    error: Floats = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Arrivals:
    # results
    """The rays of a detector that exports a ray file, in its frame.

    positions: Where each arrived (mm).
    directions: Its direction.
    power: Its power (W).
    wavelengths: Its wavelength (nm).
    """

    positions: Singles
    directions: Singles
    power: Singles
    wavelengths: Singles
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class DetectorResult(Exposure):
    # results
    """The light on one detector. What it does not keep is None.

    layout: What the columns and rows of its maps stand for.
    pixels: Number of columns and of rows.
    size: Extent of the columns and of the rows, in the scene's unit or in degrees.
    quantity: What the maps hold: irradiance, or for a far field intensity.
    unit: The unit of that quantity.
    x: The columns.
    y: The rows.
    ghosts: If ghosts are kept: the stray light.
    color: If colour is kept: the light as the eye sees it.
    stokes: If it is kept: the polarisation.
    spectrum: If it is kept: the power by wavelength.
    region: The light within `trace.for_region`.
    rays: The rays of a ray file.
    paths: The light by its paths, unless `trace.paths` is false.
    """

    layout: Literal["flat", "round", "far_field"]
    pixels: list[int]
    size: list[float]
    quantity: str
    unit: str
    x: Axis
    y: Axis
    ghosts: Ghosts | None
    color: Color | None
    stokes: Stokes | None
    spectrum: BinnedPower | None
    region: Estimate | None
    rays: Arrivals | None = field(repr=False)
    _paths: Callable[[], PathTable | None] = field(repr=False)
    # end

    @cached_property
    def paths(self) -> PathTable | None:
        """None if `trace.paths` is false."""
        return self._paths()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"paths": self.paths, "_paths": None}

    def plot(self, axes: "Axes | None" = None, *, log: bool = False) -> "Axes":
        """Draws the map, into `axes` or a new figure."""
        return self._draw(self.irradiance, axes, log)

    def _draw(self, values: Floats, axes: "Axes | None", log: bool) -> "Axes":
        axes = axes_or_new(axes)
        x, y = self.x, self.y
        extent = [edge for a in (x, y) for edge in (a.centers[0] - a.step / 2, a.centers[-1] + a.step / 2)]
        aspect = "equal" if x.unit == y.unit and self.quantity == "irradiance" else "auto"
        draw_image(axes, values, f"{self.quantity} ({self.unit})", log, origin="lower", extent=extent, aspect=aspect)
        axes.set(xlabel=f"{x.name} ({x.unit})", ylabel=f"{y.name.replace('_', ' ')} ({y.unit})")
        return axes


@dataclass(frozen=True, kw_only=True)
class Ledger:
    # results
    """emitted = absorbed + escaped + cut + lost + sampling

    emitted: Emitted by all sources (W).
    absorbed: Absorbed by all objects (W).
    escaped: Left the scene (W).
    cut: Ended by `max_hits`, or dropped below `min_power` (W).
    lost: Ended by a geometry fault (W).
    sampling: Net power that roulette and rounding took, which is zero on average (W).
    """

    emitted: float
    absorbed: float
    escaped: float
    cut: float
    lost: float
    sampling: float
    # end


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(_jobs.Result):
    # results
    """It covers whole rounds of rays. If the job was stopped before the first had finished, `rays` is 0.

    units: The scene's unit of length.
    precision: What it was traced in.
    rays: Source rays that were traced.
    rays_planned: Source rays of the finished job.
    segments: Straight pieces of rays that were traced.
    deepest_path: The most hits of any path.
    detectors: The light on each detector.
    emitted: Power of each source that has a name (W).
    absorbed: Power that each object absorbed (W).
    power: The ledger, which accounts for all the power.
    on_facets: Power that met a triangle where its true surface could not be found (W).
    plan: What automatic allocation chose, as overrides of the scene.
    files: All the files that the result was saved as.
    """

    units: Literal["mm", "m", "cm", "um", "in"]
    precision: Literal["single", "double"]
    rays: int
    rays_planned: int
    segments: int
    deepest_path: int
    detectors: dict[str, DetectorResult]
    emitted: dict[str, float]
    absorbed: dict[str, float]
    power: Ledger
    on_facets: float
    plan: list[str]
    files: list[str]
    # end
    _save: Callable[[File], None] | None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_save": None}

    def save(self, folder: File) -> None:
        """Writes summary.json, result.h5, report.html and the pictures, but no checkpoint."""
        _jobs.save_with(self._save, folder)

    def plot(self, *, log: bool = False) -> "Figure":
        """Draws each detector, and on a log scale the ghosts of those that keep them."""
        drawers: dict[str, Callable[[Axes], object]] = {}
        for name, detector in self.detectors.items():
            drawers[name] = partial(detector.plot, log=log)
            if detector.ghosts:
                drawers[f"{name}: ghosts"] = partial(detector._draw, detector.ghosts.irradiance, log=True)
        return panels(drawers, "detector")


@dataclass(frozen=True, kw_only=True, eq=False)
class FaceLight(Estimate):
    # results
    """The light that a face scattered, diffracted or reflected on its way.

    face: The face, as OBJECT.FACE.
    kind: What happened there.
    """

    face: str
    kind: Literal["reflect", "transmit", "scatter", "diffract"]
    # end


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Explanation(_jobs.Result):
    # results
    """The paths and the faces that lit a region.

    rays: Source rays that were traced again.
    units: The scene's unit of length.
    detector: The detector's name.
    region: The region, as x0, y0, x1 and y1.
    region_was_found: Whether it was chosen as the brightest spot of stray light.
    filter: The whole filter that was applied.
    power: Power (W).
    error: Standard error of the power (W).
    paths: The strongest paths, in order; in summary.json the first 100.
    other: The light of all paths that are not listed.
    by_last_scatter: All the light, by the face at which it last scattered.
    by_ghost_order: All the light, by ghost order from 0. Order 15 holds the higher ones too.
    by_scatter_order: All the light, by scatter order from 0. Order 15 holds the higher ones too.
    faces: The faces that turned the light, strongest first.
    light: Only the light that was asked about.
    image: Map of the path that `path` chose (W/unit2).
    """

    rays: int
    units: Literal["mm", "m", "cm", "um", "in"]
    detector: str
    region: list[float]
    region_was_found: bool
    filter: str
    power: float
    error: float
    paths: list[LightPath] = field(repr=False)
    other: Estimate
    by_last_scatter: dict[str, Estimate]
    by_ghost_order: list[Estimate] = field(repr=False)
    by_scatter_order: list[Estimate] = field(repr=False)
    faces: list[FaceLight] = field(repr=False)
    light: DetectorResult
    image: Floats | None = field(repr=False)
    # end

    def plot(self, axes: "Axes | None" = None, *, log: bool = True) -> "Axes":
        """Draws the image of the chosen path."""
        return self.light._draw(self.light.irradiance if self.image is None else self.image, axes, log)


@dataclass(frozen=True, kw_only=True, eq=False)
class SeenFace:
    # results
    """A face that a detector sees.

    face: The face, as OBJECT.FACE.
    solid_angle: The projected solid angle that it fills, times the throughput to it (sr).
    solid_angle_error: Standard error of the solid angle (sr).
    lit: The light that reaches it unscattered.
    lit_all: The same with scattered light.
    """

    face: str
    solid_angle: float
    solid_angle_error: float
    lit: Estimate
    lit_all: Estimate
    # end


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Surroundings(_jobs.Result):
    # results
    """What a detector sees, and the heat that it gets.

    rays: Rays of each trace.
    detector: The detector's name.
    faces: The faces that it sees. Those that are lit come first.
    thermal: The heat from all sources and objects.
    thermal_sources: The heat from each source, strongest first.
    thermal_objects: The heat from each object, strongest first.
    """

    rays: int
    detector: str
    faces: list[SeenFace] = field(repr=False)
    thermal: Estimate
    thermal_sources: dict[str, Estimate]
    thermal_objects: dict[str, Estimate]
    # end
