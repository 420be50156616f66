"""A whole scene for dynamics."""

from collections.abc import Mapping
from dataclasses import field
from typing import ClassVar

from fulgor._tables import BaseScene, named, table
from fulgor.dynamics._keys import Body, Fill, Joint, Model, Record, Settings


@table
class Scene(BaseScene):
    """Lengths are in `units`, by default m, and masses in kg. Gravity is along -y unless `world` says otherwise."""

    _file_keys: ClassVar[Mapping[str, str]] = {"bodies": "body", "fills": "fill", "joints": "joint", "models": "model"}

    world: Settings = field(default_factory=Settings)
    record: Record = field(default_factory=Record)
    bodies: list[Body] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)
    joints: list[Joint] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)

    def body(self, name: str) -> Body:
        """The body of that name."""
        return named(self.bodies, name, "body")

    def fill(self, name: str) -> Fill:
        """The fill of that name."""
        return named(self.fills, name, "fill")

    def joint(self, name: str) -> Joint:
        """The joint of that name."""
        return named(self.joints, name, "joint")

    def model(self, name: str) -> Model:
        """The model of that name."""
        return named(self.models, name, "model")
