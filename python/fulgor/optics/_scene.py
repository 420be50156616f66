"""A whole scene for optics."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import ClassVar

from fulgor._tables import BaseScene, File, named, table
from fulgor.optics._keys import Face, FarField, Finish, Group, Material, Object, Source, Trace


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
