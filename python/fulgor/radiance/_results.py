"""What radiance jobs give. Radiance is in W/(m2 sr), and spectral radiance in that per unit of a sensor's points.

scripts/generate/results writes what stands between "# results" and "# end", from the declarations in C++.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from fulgor import _jobs
from fulgor._arrays import Floats, Singles
from fulgor._plots import axes_or_new, draw_image, panels
from fulgor._tables import File

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, kw_only=True, eq=False)
class PerRay:
    # results
    """A number for each ray: (rays,); for a camera (rows, columns) from the top left; or (angles, rows, columns).

    radiance: Radiance of each ray (W/(m2 sr)).
    transmittance: Transmittance of each ray.
    brightness_temperature: Brightness temperature of each ray (K).
    """

    radiance: Singles
    transmittance: Singles
    brightness_temperature: Singles
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class BandResult:
    # results
    """What comes through a band, or through the whole spectrum.

    per_ray: The readings of each ray.
    radiance: Mean radiance of the rays (W/(m2 sr)).
    transmittance: Mean transmittance of the gas, as far as a wall.
    brightness_temperature: Temperature of the black body that gives the mean radiance (K).
    intensity: For an intensity sensor: radiant intensity at each angle (W/sr).
    """

    per_ray: PerRay = field(repr=False)
    radiance: float
    transmittance: float
    brightness_temperature: float
    intensity: Floats | None = field(repr=False)
    # end


@dataclass(frozen=True, kw_only=True)
class GroupError:
    # results
    """Groups against line-by-line, on a sample of a sensor's rays. Each is (groups - lines) / lines.

    rays: Rays in the sample, which are weighted to stand for all.
    radiance: Error of the mean radiance.
    worst_ray: Largest error of a ray that has 1 % or more of the brightest one's radiance.
    spectrum: Root mean square error of the mean spectrum.
    bands: Error of the mean radiance in each band.
    """

    rays: int
    radiance: float
    worst_ray: float
    spectrum: float
    bands: dict[str, float]
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class SensorResult(BandResult):
    # results
    """What one sensor read. What it does not keep is None.

    type: The kind of sensor.
    pixels: Number of columns and of rows. A list of rays is one row.
    angles: For an intensity sensor: the angle of each view (deg).
    bands: What comes through each band.
    columns: Column of each species along each ray (molecules/cm2).
    mean_columns: Mean column of each species (molecules/cm2).
    group_error: With groups: their error on a sample of its rays, as (groups - line-by-line) / line-by-line.
    axis: What the points are: wavenumber or wavelength.
    unit: The point unit, such as cm-1.
    spectrum_unit: The unit of spectral radiance.
    points: The rising points of its spectra: the scene's, or those of its slit or bins (point unit).
    widths: Each point's share of the axis, its bin, or the slit at half its height (point unit).
    spectrum: Mean spectral radiance of the rays (W/(m2 sr point unit)).
    transmittance_spectrum: Mean spectral transmittance of the rays.
    brightness_temperature_spectrum: Brightness temperature of the mean spectrum (K).
    cube: If it is kept: the spectrum of each ray, with the points last (W/(m2 sr point unit)).
    transmittance_cube: If it is kept: the spectral transmittance of each ray.
    spectral_intensity: For an intensity sensor: its spectrum, as (angles, points) (W/(sr point unit)).
    """

    type: Literal["ray", "rays", "camera", "intensity"]
    pixels: list[int]
    angles: Floats | None = field(repr=False)
    bands: dict[str, BandResult]
    columns: dict[str, Singles] = field(repr=False)
    mean_columns: dict[str, float]
    group_error: GroupError | None
    axis: str
    unit: str
    spectrum_unit: str
    points: Floats = field(repr=False)
    widths: Floats = field(repr=False)
    spectrum: Floats = field(repr=False)
    transmittance_spectrum: Floats = field(repr=False)
    brightness_temperature_spectrum: Floats = field(repr=False)
    cube: Singles | None = field(repr=False)
    transmittance_cube: Singles | None = field(repr=False)
    spectral_intensity: Floats | None = field(repr=False)
    # end

    def plot(self, axes: "Axes | None" = None, *, log: bool = False) -> "Axes":
        """Draws a camera's image, an intensity against its angle, or else the spectrum."""
        if self.type == "camera":
            draw_image(axes := axes_or_new(axes), self.per_ray.radiance, "radiance (W/(m2 sr))", log)
            axes.set(xlabel="column", ylabel="row")
            return axes
        if self.angles is None or self.intensity is None:
            return self.plot_spectrum(axes, log=log)
        (axes := axes_or_new(axes)).plot(self.angles, self.intensity, marker=".")
        axes.set(xlabel="angle (deg)", ylabel="intensity (W/sr)", yscale="log" if log else "linear")
        return axes

    def plot_spectrum(self, axes: "Axes | None" = None, *, log: bool = False) -> "Axes":
        """Draws the mean spectrum, into `axes` or a new figure."""
        (axes := axes_or_new(axes)).plot(self.points, self.spectrum, linewidth=0.8)
        axes.set(xlabel=f"{self.axis} ({self.unit})", ylabel=f"radiance ({self.spectrum_unit})")
        axes.set_yscale("log" if log else "linear")
        return axes


@dataclass(frozen=True, kw_only=True)
class TableResult:
    # results
    """The cross-sections that were made from a species' lines.

    lines: Lines that were summed.
    exact_states: States of uniform gas, which have cross-sections of their own.
    nodes: Nodes of the grid for other gas, in temperature, pressure and mole fraction.
    error: Largest relative error that was found between the nodes.
    """

    lines: int
    exact_states: int
    nodes: list[int]
    error: float
    # end


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(_jobs.Result):
    # results
    """A job that was stopped, or is a shard, has only the sensors of which every ray is done.

    method: How the spectrum was solved.
    points: Points of the spectrum.
    groups: Groups of those points, or 0 for line-by-line.
    wing: How far from its centre a line counts (cm-1).
    rays: Rays that were solved.
    rays_planned: Rays of the finished job.
    crossings: Cells, regions and layers that all rays crossed.
    steps: Steps that those crossings took.
    sensors: What each sensor read.
    tables: The cross-sections that were made for each species.
    files: All the files that the result was saved as.
    """

    method: Literal["line-by-line", "groups"]
    points: int
    groups: int
    wing: float
    rays: int
    rays_planned: int
    crossings: int
    steps: int
    sensors: dict[str, SensorResult]
    tables: dict[str, TableResult]
    files: list[str]
    # end
    _save: Callable[[File], None] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_save": None}

    def save(self, folder: File) -> None:
        """Writes summary.json, result.h5, report.html and the exports, but no checkpoint."""
        _jobs.save_with(self._save, folder)

    def plot(self, *, log: bool = False) -> "Figure":
        """Draws each sensor."""
        return panels({name: partial(sensor.plot, log=log) for name, sensor in self.sensors.items()}, "sensor")
