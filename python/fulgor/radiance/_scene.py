"""A whole scene for radiance."""

from collections.abc import Mapping
from dataclasses import field
from typing import ClassVar

from fulgor._tables import BaseScene, named, table
from fulgor.radiance._keys import Background, Sensor, Species, Spectrum, Volume, Wall


@table
class Scene(BaseScene):
    """Lengths are in `units`, by default m. Temperatures are in K, pressures in atm, and wavelengths in vacuum."""

    _file_keys: ClassVar[Mapping[str, str]] = {"volumes": "volume", "walls": "wall", "sensors": "sensor"}

    spectrum: Spectrum = field(default_factory=Spectrum)
    species: dict[str, Species] = field(default_factory=dict)
    volumes: list[Volume] = field(default_factory=list)
    walls: list[Wall] = field(default_factory=list)
    sensors: list[Sensor] = field(default_factory=list)
    background: Background | None = None

    def volume(self, name: str) -> Volume:
        """The volume of that name."""
        return named(self.volumes, name, "volume")

    def wall(self, name: str) -> Wall:
        """The wall of that name."""
        return named(self.walls, name, "wall")

    def sensor(self, name: str) -> Sensor:
        """The sensor of that name."""
        return named(self.sensors, name, "sensor")
