"""The tables of a scene for radiance. `./dev generate` writes this file from src/radiance/scene/keys/."""

from collections.abc import Sequence
from typing import Literal

from fulgor._arrays import Mesh
from fulgor._tables import File, Names, Numbers, Table, table
from fulgor.radiance._arrays import Atmosphere, Cells, CrossSections, Curve, Lines, PartitionSums, Rays, Regions, Soup


@table
class Spectrum(Table):
    """The spectral points, as a `range` with a `step` or as `points`, and the method."""

    unit: Literal["cm-1", "um", "nm"] | None = None
    """The unit of the points."""
    range: Numbers | None = None
    """`[from, to]`. Both ends are points, so the last step may be shorter."""
    step: float | None = None
    """The distance between the points of `range`."""
    points: Numbers | File | None = None
    """A rising list, in place of `range` and `step`."""
    widths: Numbers | File | None = None
    """The weight of each of `points` in an integral."""
    method: Literal["line-by-line", "groups"] | None = None
    """Whether every point is solved, or groups of points that absorb alike."""
    groups: int | None = None
    """The number of groups."""
    check_rays: int | None = None
    """The number of each sensor's rays on which groups are compared with line-by-line."""
    wing: float | None = None
    """How far from its centre a line counts, in cm⁻¹."""
    table_error: float | None = None
    """The relative error allowed between the nodes of a table that is made from lines."""
    step_error: float | None = None
    """The relative error allowed in the emission of one step through a gradient."""
    precision: Literal["single", "double"] | None = None
    """The floating-point precision of the solve."""


@table
class Isotopologue(Table):
    """What a line needs to know of its molecule. Those of H2O, CO2 and CO are built in."""

    number: int | None = None
    """HITRAN's number for the isotopologue."""
    molar_mass: float | None = None
    """Its molar mass, in g/mol."""
    partition_sums: File | PartitionSums | None = None
    """A file of its total internal partition sums."""


@table
class Species(Table):
    """A gas. It absorbs by one of `lines`, `table`, `malkmus` and `computed`, or else is transparent."""

    lines: File | Sequence[File] | Lines | None = None
    """A HITRAN or HITEMP `.par` file, or a list of them. Only lines within `wing` of the spectrum are kept. Files that
    repeat one another's lines get a warning."""
    table: File | CrossSections | None = None
    """A CSV file of cross-sections."""
    malkmus: File | None = None
    """A CSV file of a Malkmus band model."""
    computed: bool | None = None
    """For CO alone: uses lines that fulgor computes from molecular constants, which need no download."""
    molar_mass: float | None = None
    """The molar mass in g/mol, for mass fractions."""
    isotopologues: list[Isotopologue] | None = None
    """A list, with an entry for every isotopologue among the lines in use, except those of H2O, CO2 and CO."""


@table
class Field(Table):
    """A field of a mesh of cells, times `scale`, plus `offset`."""

    scale: float | None = None
    """A factor on the field's values."""
    offset: float | None = None
    """What is added to them after that."""
    field: str | None = None
    """The field's name."""


@table
class Ground(Table):
    """The opaque grey ground of an atmosphere."""

    temperature: float | None = None
    """The temperature, which a wall must have."""
    emissivity: float | None = None
    """The emissivity, at all wavelengths."""
    reflected_temperature: float | None = None
    """The temperature of the black surroundings that it reflects."""


@table
class ProfilePoint(Table):
    """A point of a profile that is reached along a curve."""

    to: Numbers | None = None
    """The point."""
    through: Numbers | None = None
    """The profile reaches the point along a circle through this one."""
    control: Numbers | None = None
    """The profile reaches the point along a conic whose end tangents meet here."""
    weight: float | None = None
    """The conic's weight: 1 is a parabola, less an ellipse, and more a hyperbola."""


@table
class Volume(Table):
    """Gas in a `shape`, a `file` of cells, a `soup` or an `atmosphere`. On cells, a quantity may name a field."""

    name: str | None = None
    """Its name, for `--set` and for messages."""
    position: Numbers | None = None
    """Where its origin lies."""
    rotation: Numbers | None = None
    """`[x, y, z]`: degrees about the fixed x axis, then y, then z."""
    pressure: float | str | Field | None = None
    """The absolute pressure, in atm."""
    mole_fractions: dict[str, float | str | Field] | dict[str, float] | None = None
    """Mole fractions, as in `{ CO = 0.1 }`. The rest is air."""
    absorption: float | str | Field | None = None
    """A grey absorption coefficient, per unit length."""
    soot: float | str | Field | None = None
    """The volume fraction f of soot."""
    soot_constant: float | None = None
    """C in soot's absorption coefficient k = C f / wavelength."""
    temperature: float | str | Field | None = None
    """The temperature. A soup or an atmosphere has it in its table."""
    mass_fractions: dict[str, float | str | Field] | dict[str, float] | None = None
    """Mass fractions, in place of `mole_fractions`. Not for a soup or an atmosphere."""
    scale: float | None = None
    """A factor on the size of a mesh of cells or of a soup. For mesh: A factor on its size, on top of the file's
    unit."""
    file: File | Cells | Mesh | None = None
    """For all but mesh: With no `shape`: a mesh of cells. For mesh: With no `shape`: a mesh of cells. For mesh: An STL,
    OBJ, PLY, glTF, STEP or IGES file."""
    regions: File | Regions | None = None
    """A table of the state in each region of the soup."""
    soup: File | Soup | None = None
    """A PLY file of triangles that are labelled with the regions on their two sides."""
    atmosphere: File | Sequence[File] | Atmosphere | None = None
    """A table of levels, or a list of tables. Altitude 0 is at `position`, and z points up."""
    planet_radius: float | None = None
    """The radius of the atmosphere's planet, in km."""
    top: float | None = None
    """The altitude at which the atmosphere ends, in km. It must be one of the levels."""
    ground: Ground | None = None
    """The emission of the atmosphere's ground."""
    shape: Literal["rectangle", "disc", "box", "sphere", "cylinder", "tube", "mesh", "cone", "vane", "revolution", "extrusion", "cpc", "prism", "fresnel-lens"] | None = None
    """One of the shapes, with its keys."""
    size: Numbers | None = None
    """For rectangle: `[width, height]`. For box: `[x, y, z]`. For prism: `[width, height]` of its entrance, seen along
    z."""
    radius: float | None = None
    """For disc, sphere, cylinder, tube, vane, fresnel-lens: The outer radius. For cone: The radius at -z. For cpc: The
    radius of its exit."""
    inner_radius: float | None = None
    """For disc: The radius of its hole. For vane: The radius of its hole."""
    end_radius: float | None = None
    """For cone: The radius at +z."""
    length: float | None = None
    """For cylinder, tube, cone, extrusion: The length along z. For prism: The base of a Dove prism, or the offset of a
    rhomboid."""
    tolerance: float | None = None
    """For mesh: For STEP and IGES: how far an outline or a triangle may be off, in the scene's units. For cone, vane,
    revolution, extrusion, cpc: The farthest that an outline may lie from the true one, or a flat triangle from the true
    surface."""
    parts: Names | None = None
    """For mesh: The names of the parts to keep. So two objects can give one assembly two materials."""
    solids: Sequence[int] | None = None
    """For mesh: The numbers of the solids to keep."""
    without_solids: Sequence[int] | None = None
    """For mesh: The numbers of the solids to leave out."""
    smooth: bool | None = None
    """For mesh: Whether rays meet the true surfaces of a CAD model. For other files, whether normals are interpolated:
    the file's, or else those of neighbouring triangles. For cone, vane, revolution, extrusion, cpc: If false, rays meet
    flat triangles in place of the true surface."""
    crease_angle: float | None = None
    """For mesh: Triangles that meet at a greater angle keep a sharp edge."""
    profile: Sequence[Numbers | ProfilePoint] | None = None
    """For revolution: A list of points `[r, z]`. For extrusion: A list of points `[x, y]`."""
    angle: float | None = None
    """For cpc: The acceptance half angle."""
    width: float | None = None
    """For cpc: Makes it a trough of this width along y, with end walls."""
    closed: bool | None = None
    """For cone, revolution, extrusion, cpc: Whether a straight line closes the profile."""
    thickness: float | None = None
    """For vane, fresnel-lens: The thickness along z."""
    bevel: float | None = None
    """For vane: The angle to its plane at which the inner edge is cut, on the +z side."""
    tip: float | None = None
    """For vane: The thickness that the bevel leaves at the edge."""
    type: Literal["right-angle", "equilateral", "penta", "dove", "rhomboid"] | None = None
    """For prism: The kind of prism."""
    pitch: float | None = None
    """For fresnel-lens: The width of a groove."""
    focal_length: float | None = None
    """For fresnel-lens: The distance from its flat face to the focus. A negative one spreads the beam."""
    design_index: float | None = None
    """For fresnel-lens: The index for which its grooves are cut."""
    draft: float | None = None
    """For fresnel-lens: The angle to the axis of the steps between grooves."""


@table
class Wall(Table):
    """An opaque grey shape."""

    name: str | None = None
    """Its name, for `--set` and for messages."""
    position: Numbers | None = None
    """Where its origin lies."""
    rotation: Numbers | None = None
    """`[x, y, z]`: degrees about the fixed x axis, then y, then z."""
    temperature: float | None = None
    """The temperature, which a wall must have."""
    emissivity: float | None = None
    """The emissivity, at all wavelengths."""
    reflected_temperature: float | None = None
    """The temperature of the black surroundings that it reflects."""
    shape: Literal["rectangle", "disc", "box", "sphere", "cylinder", "tube", "mesh", "cone", "vane", "revolution", "extrusion", "cpc", "prism", "fresnel-lens"] | None = None
    """One of the shapes, with its keys."""
    size: Numbers | None = None
    """For rectangle: `[width, height]`. For box: `[x, y, z]`. For prism: `[width, height]` of its entrance, seen along
    z."""
    radius: float | None = None
    """For disc, sphere, cylinder, tube, vane, fresnel-lens: The outer radius. For cone: The radius at -z. For cpc: The
    radius of its exit."""
    inner_radius: float | None = None
    """For disc: The radius of its hole. For vane: The radius of its hole."""
    end_radius: float | None = None
    """For cone: The radius at +z."""
    length: float | None = None
    """For cylinder, tube, cone, extrusion: The length along z. For prism: The base of a Dove prism, or the offset of a
    rhomboid."""
    tolerance: float | None = None
    """For mesh: For STEP and IGES: how far an outline or a triangle may be off, in the scene's units. For cone, vane,
    revolution, extrusion, cpc: The farthest that an outline may lie from the true one, or a flat triangle from the true
    surface."""
    scale: float | None = None
    """For mesh: A factor on its size, on top of the file's unit."""
    parts: Names | None = None
    """For mesh: The names of the parts to keep. So two objects can give one assembly two materials."""
    solids: Sequence[int] | None = None
    """For mesh: The numbers of the solids to keep."""
    without_solids: Sequence[int] | None = None
    """For mesh: The numbers of the solids to leave out."""
    smooth: bool | None = None
    """For mesh: Whether rays meet the true surfaces of a CAD model. For other files, whether normals are interpolated:
    the file's, or else those of neighbouring triangles. For cone, vane, revolution, extrusion, cpc: If false, rays meet
    flat triangles in place of the true surface."""
    crease_angle: float | None = None
    """For mesh: Triangles that meet at a greater angle keep a sharp edge."""
    file: File | Mesh | None = None
    """For mesh: An STL, OBJ, PLY, glTF, STEP or IGES file."""
    profile: Sequence[Numbers | ProfilePoint] | None = None
    """For revolution: A list of points `[r, z]`. For extrusion: A list of points `[x, y]`."""
    angle: float | None = None
    """For cpc: The acceptance half angle."""
    width: float | None = None
    """For cpc: Makes it a trough of this width along y, with end walls."""
    closed: bool | None = None
    """For cone, revolution, extrusion, cpc: Whether a straight line closes the profile."""
    thickness: float | None = None
    """For vane, fresnel-lens: The thickness along z."""
    bevel: float | None = None
    """For vane: The angle to its plane at which the inner edge is cut, on the +z side."""
    tip: float | None = None
    """For vane: The thickness that the bevel leaves at the edge."""
    type: Literal["right-angle", "equilateral", "penta", "dove", "rhomboid"] | None = None
    """For prism: The kind of prism."""
    pitch: float | None = None
    """For fresnel-lens: The width of a groove."""
    focal_length: float | None = None
    """For fresnel-lens: The distance from its flat face to the focus. A negative one spreads the beam."""
    design_index: float | None = None
    """For fresnel-lens: The index for which its grooves are cut."""
    draft: float | None = None
    """For fresnel-lens: The angle to the axis of the steps between grooves."""


@table
class Background(Table):
    """A black body behind everything."""

    temperature: float | None = None
    """Its temperature."""


@table
class Band(Table):
    """A `range` of the spectrum or a filter's curve, with readings of its own."""

    name: str | None = None
    """Its name in the results."""
    unit: Literal["cm-1", "um", "nm"] | None = None
    """The unit of its range or its curve."""
    range: Numbers | None = None
    """`[from, to]`."""
    file: File | Curve | None = None
    """A filter's curve, in place of `range`."""


@table
class Slit(Table):
    """A spectrometer's slit function."""

    shape: Literal["gaussian", "triangle", "trapezoid", "rectangle", "curve"] | None = None
    """The shape of the slit function."""
    unit: Literal["cm-1", "um", "nm"] | None = None
    """The unit of its width. The sensor's spectrum is in this unit too."""
    normalize: Literal["area", "peak"] | None = None
    """Whether the slit function has an area of 1 or a peak of 1."""
    points: Numbers | File | None = None
    """The places at which it is centred."""
    step: float | None = None
    """In place of `points`: it is centred at each multiple of this where all of it is within the spectrum."""
    width: float | None = None
    """For all but curve: The full width at half the maximum."""
    top: float | None = None
    """For trapezoid: The width of the flat top."""
    file: File | Curve | None = None
    """For curve: A curve."""


@table
class Sensor(Table):
    """What looks at the gas. Only the keys of its `type` may be given."""

    name: str | None = None
    """Its name in the results."""
    type: Literal["ray", "rays", "camera", "intensity"] | None = None
    """One ray, a list of rays, an image, or radiant intensity against angle."""
    position: Numbers | None = None
    """For ray, camera: Where it looks from. For intensity: The point that it circles."""
    direction: Numbers | None = None
    """For ray, camera: The direction in which it looks."""
    look_at: Numbers | None = None
    """For ray, camera: A point that it looks at, in place of `direction`."""
    file: File | Rays | None = None
    """For rays: A list of rays."""
    pixels: Sequence[int] | None = None
    """For camera, intensity: The numbers of columns and rows."""
    size: Numbers | None = None
    """For camera, intensity: `[width, height]` of an orthographic view."""
    fov: float | None = None
    """For camera: The full angle across a perspective view."""
    up: Numbers | None = None
    """For camera: The direction that is up in its image."""
    cube: Literal["none", "radiance", "both"] | None = None
    """For all but intensity: The spectra that are kept for each ray. Both means radiance and transmittance."""
    angles: Numbers | None = None
    """For intensity: The angles to `axis` from which it looks."""
    axis: Numbers | None = None
    """For intensity: The direction from which `angles` are measured."""
    azimuth: float | None = None
    """For intensity: Turns the plane of `angles` about the axis."""
    distance: float | None = None
    """For intensity: The distance from which it looks."""
    bands: list[Band] | None = None
    """A list of parts of the spectrum, each with readings of its own."""
    slit: Slit | None = None
    """A spectrometer's slit function."""
    bins: int | None = None
    """In place of a slit: the spectrum is averaged in this many runs of points."""
    export: Literal["csv", "envi", "png"] | Sequence[Literal["csv", "envi", "png"]] | None = None
    """The files to write."""
