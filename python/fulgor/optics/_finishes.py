"""The tables of docs/optics/finishes.md, and aims."""

from collections.abc import Sequence
from typing import Literal

from fulgor._tables import File, Numbers, Rows, Table, table


@table
class Aim(Table):
    """Where more rays are sent. It changes the noise, and never a mean."""

    object: str | None = None
    image: bool | None = None
    region: Numbers | None = None
    children: int | None = None


Aims = str | Aim | Sequence[str | Aim]


@table
class BulkScatter(Table):
    """Henyey and Greenstein's model: 1 / the mean free path, and the mean cosine."""

    coefficient: float | None = None
    g: float | None = None


@table
class Material(Table):
    """Has an `index`, a `file`, an `index_table` or a `formula`, and any losses."""

    index: float | None = None
    abbe: float | None = None
    index_offset: float | None = None
    abbe_offset: float | None = None
    file: File | None = None
    index_table: Rows | None = None
    formula: int | None = None
    coefficients: Numbers | None = None
    formula_set: Literal["agf", "refractiveindex"] | None = None
    range: Numbers | None = None
    absorption: float | None = None
    absorption_table: Rows | None = None
    extinction: float | None = None
    extinction_table: Rows | None = None
    scatter: BulkScatter | None = None


@table
class Film(Table):
    """A layer of a coating, with its `thickness` in nm."""

    thickness: float | None = None
    material: str | None = None
    index: float | None = None
    extinction: float | None = None


@table
class CoatingTable(Table):
    """A measured coating. Its values run angle by angle for each wavelength."""

    wavelengths: Numbers | None = None
    angles: Numbers | None = None
    rs: Numbers | None = None
    rp: Numbers | None = None
    ts: Numbers | None = None
    tp: Numbers | None = None


@table
class BsdfTable(Table):
    """Measured scatter in 1/sr, with `radial` running fastest in `values`."""

    incidence: Numbers | None = None
    azimuth: Numbers | None = None
    radial: Numbers | None = None
    values: Numbers | None = None
    tis: Numbers | None = None
    transmits: bool | None = None


@table
class Scatter(Table):
    """One model of scatter at a face. Only the keys of its `model` may be given."""

    model: Literal["lambertian", "gaussian", "harvey", "abg", "k-correlation", "table"] | None = None
    reflect: float | None = None
    transmit: float | None = None
    children: int | None = None
    aim: Aims | None = None
    b0: float | None = None
    l: float | None = None  # noqa: E741 - Harvey's own symbol.
    a: float | None = None
    b: float | None = None
    g: float | None = None
    s: float | None = None
    sigma: float | None = None
    wavelength: float | None = None
    delta_n: float | None = None
    file: File | None = None
    table: BsdfTable | None = None
    total: Literal["stated", "integral"] | None = None


@table
class Polarizer(Table):
    """Passes the field along `axis`, and the share `leak` of the power across it."""

    axis: float | None = None
    leak: float | None = None


@table
class Retarder(Table):
    """A wave plate, with its fast `axis`."""

    axis: float | None = None
    waves: float | None = None
    wavelength: float | None = None


@table
class GratingOrder(Table):
    """An order of a grating, and the fractions that it gets."""

    order: int | None = None
    reflect: float | None = None
    transmit: float | None = None


@table
class Grating(Table):
    """A ruled face. Its `axis` runs across the grooves."""

    lines_per_mm: float | None = None
    axis: float | None = None
    orders: list[GratingOrder] | None = None


@table
class Finish(Table):
    """What a face does to light. A `coating` lists its films from the outside in, and `[]` is a bare face."""

    reflect: float | None = None
    transmit: float | None = None
    coating: list[Film] | None = None
    metal: str | None = None
    file: File | None = None
    table: CoatingTable | None = None
    scatter: Scatter | list[Scatter] | None = None
    polarizer: Polarizer | None = None
    retarder: Retarder | None = None
    grating: Grating | None = None
