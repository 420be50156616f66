"""What optics jobs give. Powers are in W, and every error is one standard error."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal

from fulgor import _jobs
from fulgor._arrays import Floats, Singles
from fulgor._plots import axes_or_new, draw_image, panels
from fulgor._tables import File, Precision, Units

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

EventKind = Literal["reflect", "transmit", "scatter", "diffract"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Estimate:
    """A power and its error."""

    power: float
    error: float


@dataclass(frozen=True, kw_only=True)
class PathEvent:
    """What happened to light at "OBJECT.FACE". `order` is that of diffraction."""

    face: str
    kind: EventKind
    order: int


@dataclass(frozen=True, kw_only=True, eq=False)
class LightPath(Estimate):
    """One way by which light reached a detector.

    outline: Its events in a few words.
    peak_irradiance: Only `explain` gives it.
    rays: The corners (n, 3) of a few rays, for the strongest paths.
    """

    source: str
    outline: str
    events: list[PathEvent] = field(repr=False)
    ghost_order: int
    scatter_order: int
    peak_irradiance: float | None
    peak_error: float
    rays: list[Floats] = field(repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class PathTable:
    """The light on a detector, by the way that it came. The sums by face and by order cover `other` too.

    paths: Strongest first.
    """

    paths: list[LightPath] = field(repr=False)
    other: Estimate
    by_last_scatter: dict[str, Estimate]
    by_ghost_order: list[Estimate]
    by_scatter_order: list[Estimate]


@dataclass(frozen=True, kw_only=True, eq=False)
class Axis:
    """Equal cells."""

    name: str
    unit: str
    step: float
    centers: Floats = field(repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class Exposure(Estimate):
    """Maps are (rows, columns), with row 0 at -y. They are in W per square scene unit, or for a far field in W/sr."""

    peak_irradiance: float
    peak_error: float
    irradiance: Floats = field(repr=False)
    irradiance_error: Floats = field(repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class Ghosts(Exposure):
    """The stray light: all that did not take an intended path.

    ratio: Ghost power over direct power. NaN if no light came directly.
    """

    direct_power: float
    direct_error: float
    ratio: float
    ratio_error: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Color:
    """The light as the CIE 1931 observer sees it. Maps are in lx, or for a far field in cd.

    tristimulus: X, Y and Z. Y is the illuminance.
    """

    lumens: float
    error: float
    peak_illuminance: float
    peak_error: float
    chromaticity: tuple[float, float]
    tristimulus: tuple[Floats, Floats, Floats] = field(repr=False)
    illuminance_error: Floats = field(repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class Stokes:
    """Q, U and V, in the units of the power and of the irradiance."""

    power: Floats
    error: Floats
    maps: tuple[Floats, Floats, Floats] = field(repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class BinnedPower:
    """The power in each bin of wavelength."""

    wavelength: Axis
    power: Floats = field(repr=False)
    error: Floats = field(repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class Arrivals:
    """The rays of a detector that exports a ray file, in its frame. Positions are in mm."""

    positions: Singles
    directions: Singles
    power: Singles
    wavelengths: Singles


@dataclass(frozen=True, kw_only=True, eq=False)
class DetectorResult(Exposure):
    """The light on one detector. What it was not asked to keep is None.

    quantity: What the maps hold: "irradiance" or "intensity".
    region: The light within `trace.for_region`.
    """

    quantity: str
    unit: str
    x: Axis = field(repr=False)
    y: Axis = field(repr=False)
    ghosts: Ghosts | None
    color: Color | None
    stokes: Stokes | None
    spectrum: BinnedPower | None
    region: Estimate | None
    rays: Arrivals | None = field(repr=False)
    _paths: Callable[[], PathTable | None] = field(repr=False)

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
    """emitted = absorbed + escaped + cut + lost + sampling"""

    emitted: float
    absorbed: float
    escaped: float
    cut: float
    lost: float
    sampling: float


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(_jobs.Result):
    """It covers whole rounds of rays. If the job was stopped before the first had finished, `rays` is 0.

    emitted: By named source.
    absorbed: By object.
    precision: What it was traced in.
    plan: What `allocate="auto"` chose, as overrides of the scene.
    """

    units: Units
    precision: Precision
    rays: int
    rays_planned: int
    segments: int
    deepest_path: int
    longest_launch_ms: float
    detectors: dict[str, DetectorResult]
    emitted: dict[str, float]
    absorbed: dict[str, float]
    power: Ledger
    plan: list[str]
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
    """The light that a face scattered, diffracted or reflected on its way."""

    face: str
    kind: EventKind


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Explanation(_jobs.Result):
    """The paths and the faces that lit a region, strongest first.

    light: Only the light that was asked about.
    image: The irradiance of the path that `path` chose.
    """

    detector: str
    region: list[float]
    power: float
    error: float
    paths: list[LightPath]
    other: Estimate
    faces: list[FaceLight]
    light: DetectorResult
    image: Floats | None

    def plot(self, axes: "Axes | None" = None, *, log: bool = True) -> "Axes":
        """Draws the image of the chosen path."""
        return self.light._draw(self.light.irradiance if self.image is None else self.image, axes, log)


@dataclass(frozen=True, kw_only=True, eq=False)
class SeenFace:
    """A face that a detector sees, with its projected solid angle in sr, and what lights it unscattered and in all."""

    face: str
    solid_angle: float
    solid_angle_error: float
    lit: Estimate
    lit_all: Estimate


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Surroundings(_jobs.Result):
    """What a detector sees, and the heat that it gets."""

    detector: str
    faces: list[SeenFace]
    thermal: Estimate
    thermal_sources: dict[str, Estimate]
    thermal_objects: dict[str, Estimate]
