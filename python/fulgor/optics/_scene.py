"""The tables of an optics scene. docs/optics/scenes.md and its neighbours give each key's meaning and default."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import ClassVar, Literal

from fulgor._arrays import Mesh
from fulgor._shapes import Shaped, ShapeKind
from fulgor._tables import BaseScene, Count, File, Numbers, Precision, Table, named, table
from fulgor.optics._arrays import Poses
from fulgor.optics._finishes import Aims, Finish, Material
from fulgor.optics._sources import Source

Export = Literal["csv", "fits", "ies", "tm25", "sdf"]
Reflection = Literal["intended", "stray"]


@table
class Trace(Table):
    """How many rays are traced, and how they split."""

    rays: Count | None = None
    mode: Literal["split", "monte-carlo"] | None = None
    min_power: float | None = None
    below_min: Literal["roulette", "drop"] | None = None
    split_orders: int | None = None
    max_splits: Count | None = None
    max_hits: Count | None = None
    polarization: bool | None = None
    paths: bool | None = None
    precision: Precision | Literal["auto"] | None = None
    sampler: Literal["sobol", "random"] | None = None
    seed: int | None = None
    target_error: float | None = None
    allocate: Literal["manual", "auto"] | None = None
    for_detector: str | None = None
    for_region: Numbers | None = None


@table
class Bins(Table):
    """Equal bins of wavelength, in nm."""

    range: Numbers | None = None
    bins: int | None = None


@table
class Detector(Table):
    """Records every arrival on a face, from either side."""

    pixels: Sequence[int] | None = None
    ghosts: bool | None = None
    color: bool | None = None
    stokes: bool | None = None
    spectrum: Bins | None = None
    filter: str | None = None
    export: Export | Sequence[Export] | None = None
    most_rays: Count | None = None


@table
class Image(Detector):
    """A detector on the image surface of a prescription."""

    name: str | None = None
    size: Numbers | None = None
    finish: str | None = None
    barrel: bool | None = None
    shadow: bool | None = None


@table
class FarField(Detector):
    """Records the light that leaves the scene, by its direction."""

    name: str | None = None
    direction: Numbers | None = None
    roll: float | None = None
    half_angle: float | None = None


@table
class Aperture(Table):
    """The part of a lens surface that passes light, or that `blocks` it."""

    shape: Literal["ellipse", "rectangle"] | None = None
    size: Numbers | None = None
    center: Numbers | None = None
    inner_width: float | None = None
    blocks: bool | None = None


@table
class SurfaceGrating(Table):
    """Sends all the light at a lens surface into one order."""

    lines_per_mm: float | None = None
    order: int | None = None


@table
class Surface(Table):
    """A row of a prescription. `thickness` and `material` follow the surface, and no `radius` means flat."""

    radius: float | None = None
    conic: float | None = None
    asphere: Numbers | None = None
    diameter: float | None = None
    clear_diameter: float | None = None
    mount_diameter: float | None = None
    thickness: float | None = None
    material: str | float | None = None
    stop: bool | None = None
    aperture: Aperture | None = None
    virtual: bool | None = None
    grating: SurfaceGrating | None = None
    decenter: Numbers | None = None
    tilt: Numbers | None = None
    reverse_order: bool | None = None


@table
class Placement(Table):
    """A copy of an object, in the object's own frame."""

    position: Numbers | None = None
    rotation: Numbers | None = None


@table
class Group(Placement):
    """A frame for objects, sources and other groups."""

    name: str | None = None
    parent: str | None = None


@table
class Array(Table):
    """A centred lattice of copies."""

    count: Sequence[int] | None = None
    spacing: Numbers | None = None


@table
class InstancesFrom(Table):
    """A copy wherever the simulation in the folder `result` left a body of `fill`."""

    result: File | None = None
    fill: str | None = None


@table
class Face(Table):
    """What one face has in place of its object's."""

    finish: str | None = None
    reflection: Reflection | None = None
    children: int | None = None
    aim: Aims | None = None
    min_power: float | None = None
    detector: Detector | None = None


@table
class Object(Shaped):
    """A solid if it has a `material`, and otherwise a thin surface. Only the keys of its `shape` may be given."""

    shape: ShapeKind | Literal["prescription"] | None = None
    file: File | Mesh | None = None
    parent: str | None = None
    instances: Sequence[Numbers | Placement] | Numbers | None = None
    instances_from: InstancesFrom | Poses | None = None
    array: Array | None = None
    material: str | float | None = None
    finish: str | None = None
    reflection: Reflection | None = None
    children: int | None = None
    aim: Aims | None = None
    min_power: float | None = None
    detector: Detector | None = None
    finish_by_part: dict[str, str] | None = None
    finish_by_color: dict[str, str] | None = None
    surfaces: list[Surface] | None = None
    system_aperture: bool | None = None
    edge_finish: str | None = None
    barrel: bool | None = None
    image: Image | None = None


@table
class Scene(BaseScene):
    """Lengths are in `units`, by default mm. Angles are in degrees, wavelengths in nm and power in W.

    faces: By the object's name, and then by the face's.
    """

    _file_keys: ClassVar[Mapping[str, str]] = {
        "sources": "source",
        "objects": "object",
        "faces": "face",
        "groups": "group",
        "materials": "material",
        "finishes": "finish",
        "far_fields": "far_field",
    }
    # The warnings and the notes of a scene that was made from a lens file.
    _diagnostics: tuple[Sequence[str], Sequence[str]] = field(default=((), ()), init=False)

    catalogs: list[File] = field(default_factory=list)
    trace: Trace = field(default_factory=Trace)
    sources: list[Source] = field(default_factory=list)
    objects: list[Object] = field(default_factory=list)
    faces: dict[str, dict[str, Face]] = field(default_factory=dict)
    groups: list[Group] = field(default_factory=list)
    materials: dict[str, Material] = field(default_factory=dict)
    finishes: dict[str, Finish] = field(default_factory=dict)
    far_fields: list[FarField] = field(default_factory=list)

    def source(self, name: str) -> Source:
        """The source of that name."""
        return named(self.sources, name, "source")

    def object(self, name: str) -> Object:
        """The object of that name."""
        return named(self.objects, name, "object")

    def group(self, name: str) -> Group:
        """The group of that name."""
        return named(self.groups, name, "group")
