"""Rigid bodies: `simulate` a `Scene` for its duration, or step a `World` yourself."""

from fulgor._arrays import Mesh
from fulgor.dynamics._commands import load_scene, resume, save_scene, simulate
from fulgor.dynamics._device_array import DeviceArray
from fulgor.dynamics._keys import Body, Fill, Joint, JointSettings, Model, Motor, Part, Record, Settings, Spring
from fulgor.dynamics._results import (
    BodyState,
    Contacts,
    Counts,
    Energy,
    Events,
    Hits,
    JointState,
    Result,
    States,
    Steps,
    StepTimes,
    Totals,
    Trajectory,
)
from fulgor.dynamics._scene import Scene
from fulgor.dynamics._world import World

__all__ = [
    "Body",
    "BodyState",
    "Contacts",
    "Counts",
    "DeviceArray",
    "Energy",
    "Events",
    "Fill",
    "Hits",
    "Joint",
    "JointSettings",
    "JointState",
    "Mesh",
    "Model",
    "Motor",
    "Part",
    "Record",
    "Result",
    "Scene",
    "Settings",
    "Spring",
    "States",
    "StepTimes",
    "Steps",
    "Totals",
    "Trajectory",
    "World",
    "load_scene",
    "resume",
    "save_scene",
    "simulate",
]
