"""What simulations and worlds give. A result is in its scene's units, and a world in SI units and radians.

scripts/generate/results writes what stands between "# results" and "# end", from the declarations in C++.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from fulgor import _jobs
from fulgor._arrays import Floats, Integers, Singles
from fulgor._plots import panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, kw_only=True, eq=False)
class States:
    # results
    """A row for each body.

    position: Position (unit).
    orientation: Orientation, as a quaternion x, y, z, w.
    velocity: Velocity (unit/s).
    spin: Angular velocity (rad/s).
    asleep: Whether it is asleep.
    """

    position: Floats
    orientation: Floats
    velocity: Floats
    spin: Floats
    asleep: NDArray[np.bool_]
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class BodyState:
    # results
    """Where a named body ended.

    index: Its number among all bodies.
    position: Position (unit).
    orientation: Orientation, as a quaternion x, y, z, w.
    velocity: Velocity (unit/s).
    spin: Angular velocity (rad/s).
    asleep: Whether it is asleep.
    """

    index: int
    position: Floats
    orientation: Floats
    velocity: Floats
    spin: Floats
    asleep: bool
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class JointState:
    # results
    """A joint at the end of the last step.

    coordinate: Its angle or its displacement.
    force: Force on its second body, along the world's axes (N).
    torque: Torque on that body about the anchor, along the world's axes (N m).
    broken: Whether it has broken.
    """

    coordinate: float
    force: Floats
    torque: Floats
    broken: bool
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Trajectory:
    # results
    """The recorded frames. The motion is given as (frames, bodies, 3 or 4).

    step: The step of each frame.
    time: Its time (s).
    position: Position (unit).
    orientation: Orientation, as a quaternion x, y, z, w.
    velocity: Velocity (unit/s).
    spin: Angular velocity (rad/s).
    body: The numbers of the recorded bodies, rising.
    """

    step: NDArray[np.uint64]
    time: Floats
    position: Singles
    orientation: Singles
    velocity: Singles
    spin: Singles
    body: NDArray[np.uint32]
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Totals:
    # results
    """The totals of the dynamic bodies.

    kinetic: Kinetic energy (J).
    potential: Potential energy, which is 0 at the origin (J).
    momentum: Momentum of the dynamic bodies (kg unit/s).
    angular_momentum: Their angular momentum about the origin (kg unit2/s).
    asleep: How many bodies are asleep.
    """

    kinetic: float
    potential: float
    momentum: Floats
    angular_momentum: Floats
    asleep: int
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Energy:
    # results
    """The totals of the dynamic bodies at each of some times.

    step: The step of each sum.
    time: Its time (s).
    kinetic: Kinetic energy (J).
    potential: Potential energy, which is 0 at the origin (J).
    momentum: Momentum of the dynamic bodies (kg unit/s).
    angular_momentum: Their angular momentum about the origin (kg unit2/s).
    asleep: How many bodies are asleep.
    """

    step: NDArray[np.uint64]
    time: Floats
    kinetic: Floats
    potential: Floats
    momentum: Floats
    angular_momentum: Floats
    asleep: NDArray[np.uint64]
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Steps:
    # results
    """A row for each step.

    ms: Its time on the device. Just before a device ran out of memory, a few may be NaN (ms).
    pairs: Pairs whose bounding boxes overlap.
    contacts: Pairs that touch or are about to.
    """

    ms: Floats
    pairs: NDArray[np.uint32]
    contacts: NDArray[np.uint32]
    # end


@dataclass(frozen=True, kw_only=True, eq=False)
class Hits:
    """The first hit of each cast. A miss has the body -1, an infinite distance, and NaN for the rest."""

    body: Integers
    distance: Floats
    point: Floats
    normal: Floats


@dataclass(frozen=True, kw_only=True, eq=False)
class Contacts:
    """A row for each contact. The normal is from the first of its two bodies, and the force is along it."""

    bodies: Integers
    normal: Floats
    gap: Floats
    force: Floats


@dataclass(frozen=True, kw_only=True, eq=False)
class Events:
    """A row for each time that two bodies began or ceased to touch. A trigger is the second of its two."""

    kind: list[Literal["touch", "part", "enter", "leave"]]
    step: NDArray[np.uint64]
    bodies: Integers
    point: Floats
    normal: Floats
    impulse: Floats


@dataclass(frozen=True, kw_only=True)
class StepTimes:
    # results
    """How long the steps took on the device.

    median: The median, to 0.2 % (ms).
    p99: The 99th percentile, to 0.2 % (ms).
    worst: The longest (ms).
    """

    median: float
    p99: float
    worst: float
    # end


@dataclass(frozen=True, kw_only=True)
class Counts:
    # results
    """How many there were at the end.

    bodies: All bodies.
    dynamic: Dynamic bodies.
    kinematic: Kinematic bodies.
    static: Static bodies.
    asleep: Bodies that are asleep.
    pairs: Pairs whose bounding boxes overlapped in the last step.
    contacts: Contacts among those pairs.
    joints: All joints.
    broken: Joints that have broken.
    """

    bodies: int
    dynamic: int
    kinematic: int
    static: int
    asleep: int
    pairs: int
    contacts: int
    joints: int
    broken: int
    # end


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result(_jobs.Result):
    # results
    """The last state of a simulation, and what was recorded on the way.

    units: The scene's unit of length.
    steps: Steps that were taken.
    steps_planned: Steps of the finished job.
    rate: Steps in a second (1/s).
    time: Simulated time (s).
    replayed_steps: Tries that overflowed a buffer, changed nothing and were made again.
    step_ms: How long the steps took on the device.
    counts: How many bodies, contacts and joints there were at the end.
    momentum: Momentum of the dynamic bodies (kg unit/s).
    angular_momentum: Their angular momentum about the origin (kg unit2/s).
    states: The last state of every body, by its number.
    bodies: The last state of each named body.
    fills: The numbers of the bodies of each named fill.
    joints: The last state of each named joint.
    trajectory: The recorded frames.
    energy: The recorded sums of energy and momentum.
    each_step: What each step did.
    device_bytes: Memory that it took on the device (bytes).
    files: All the files that the result was saved as.
    """

    units: Literal["mm", "m", "cm", "um", "in"]
    steps: int
    steps_planned: int
    rate: float
    time: float
    replayed_steps: int
    step_ms: StepTimes
    counts: Counts
    momentum: Floats
    angular_momentum: Floats
    states: States = field(repr=False)
    bodies: dict[str, BodyState]
    fills: dict[str, slice]
    joints: dict[str, JointState]
    trajectory: Trajectory = field(repr=False)
    energy: Energy = field(repr=False)
    each_step: Steps = field(repr=False)
    device_bytes: int
    files: list[str]
    # end

    def plot(self) -> "Figure":
        """Draws the energy against time, and how long each step took."""

        def draw_energy(axes: "Axes") -> None:
            time, kinetic, potential = self.energy.time, self.energy.kinetic, self.energy.potential
            for label, joules in {"kinetic": kinetic, "potential": potential, "total": kinetic + potential}.items():
                axes.plot(time, joules, label=label)
            axes.set(xlabel="time (s)", ylabel="energy (J)")
            axes.legend()

        def draw_steps(axes: "Axes") -> None:
            axes.plot(np.arange(1, self.steps + 1), self.each_step.ms, linewidth=0.8)
            axes.set(xlabel="step", ylabel="time (ms)")

        return panels({"energy": draw_energy, "steps": draw_steps}, "step")
