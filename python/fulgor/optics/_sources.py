"""The tables of docs/optics/sources.md."""

from typing import Literal

from fulgor._tables import File, Names, Numbers, Rows, Table, table
from fulgor.optics._arrays import Picture, Rays
from fulgor.optics._finishes import Aims

SourceKind = Literal[
    "ray",
    "point",
    "beam",
    "sun",
    "lambertian",
    "gaussian",
    "surface",
    "thermal",
    "volume",
    "image",
    "photometry",
    "rays",
]


@table
class Angles(Table):
    """Field angles from +z, in degrees."""

    x: float | None = None
    y: float | None = None


@table
class Spectrum(Table):
    """A continuum: rows of a wavelength and a power per nm, or a black body."""

    file: File | None = None
    table: Rows | None = None
    temperature: float | None = None
    range: Numbers | None = None


@table
class Photometry(Table):
    """Far-field intensities, plane by plane."""

    c: Numbers | None = None
    gamma: Numbers | None = None
    values: Numbers | None = None
    unit: Literal["cd", "W/sr", "mW/sr"] | None = None


@table
class Source(Table):
    """Where light starts, where it goes, and its spectrum. Only the keys of its `type` may be given."""

    name: str | None = None
    type: SourceKind | None = None
    position: Numbers | None = None
    direction: Numbers | None = None
    angles: Angles | None = None
    roll: float | None = None
    parent: str | None = None
    radius: float | Numbers | None = None
    inner_radius: float | None = None
    size: Numbers | None = None
    length: float | None = None
    object: str | None = None
    fill: str | None = None
    faces: Names | None = None
    side: Literal["outside", "inside", "both"] | None = None
    half_angle: float | None = None
    waist: float | Numbers | None = None
    m2: float | None = None
    focus: float | None = None
    temperature: float | None = None
    emissivity: float | None = None
    file: File | Rays | Picture | None = None
    table: Photometry | None = None
    aim: Aims | None = None
    power: float | None = None
    lumens: float | None = None
    irradiance: float | None = None
    share: float | None = None
    wavelength: float | Numbers | None = None
    weights: Numbers | None = None
    spectrum: Spectrum | None = None
    polarization: Numbers | None = None
    stokes: Numbers | None = None
