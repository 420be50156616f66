"""Spectra through gas: load or build a `Scene`, `solve` it, and read its `Result`."""

from fulgor._arrays import Mesh
from fulgor.radiance._arrays import Atmosphere, Cells, CrossSections, Curve, Lines, PartitionSums, Rays, Regions, Soup
from fulgor.radiance._commands import load_scene, merge, resume, save_scene, solve
from fulgor.radiance._keys import (
    Background,
    Band,
    Field,
    Ground,
    Isotopologue,
    ProfilePoint,
    Sensor,
    Slit,
    Species,
    Spectrum,
    Volume,
    Wall,
)
from fulgor.radiance._results import BandResult, GroupError, PerRay, Result, SensorResult, TableResult
from fulgor.radiance._scene import Scene

__all__ = [
    "Atmosphere",
    "Background",
    "Band",
    "BandResult",
    "Cells",
    "CrossSections",
    "Curve",
    "Field",
    "Ground",
    "GroupError",
    "Isotopologue",
    "Lines",
    "Mesh",
    "PartitionSums",
    "PerRay",
    "ProfilePoint",
    "Rays",
    "Regions",
    "Result",
    "Scene",
    "Sensor",
    "SensorResult",
    "Slit",
    "Soup",
    "Species",
    "Spectrum",
    "TableResult",
    "Volume",
    "Wall",
    "load_scene",
    "merge",
    "resume",
    "save_scene",
    "solve",
]
