"""A world that a script steps itself."""

import copy
import time
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fulgor import _core
from fulgor._arrays import Integers, numbers, shaped, side_by_side, whole
from fulgor._errors import InputError
from fulgor._jobs import new_job, warn_of
from fulgor._tables import Names, Table, TreeMaker, document_of, listed
from fulgor.dynamics._device_array import DeviceArray, SharedPoses
from fulgor.dynamics._keys import Body, Joint, Part
from fulgor.dynamics._results import Contacts, Events, Hits, JointState, States, Totals
from fulgor.dynamics._scene import Scene

_SECONDS_BETWEEN_SIGNALS = 0.05
_UNTURNED = (0, 0, 0, 1)
_STATE_WIDTHS = {"position": 3, "orientation": 4, "velocity": 3, "spin": 3}


class World:
    """Rigid bodies that stay on one device. All is in SI units, whatever those of its scene.

    A body or a joint goes by an integer id. An id is the body's row in `poses()` for as long as none has been removed,
    and `rows(ids)` always is. Where a method takes an array, one row stands for all.

    bodies, fills, joints: The ids of those that have names.
    """

    def __init__(
        self,
        scene: Scene | None = None,
        *,
        device: str = "auto",
        threads: int = 0,
        layers: Names = (),
        snapshot: bytes | None = None,
    ) -> None:
        """Makes the bodies and joints of `scene`, whose duration does not count.

        `layers` are those that later bodies may be in, besides the scene's and "default". With a `snapshot` it goes on
        from that, and takes only names and layers from the scene.
        """
        scene = copy.copy(Scene() if scene is None else scene)
        if isinstance(scene, Scene):
            scene.world = copy.copy(scene.world)
            scene.world.duration = 0
        job = new_job({"device": device, "threads": threads})
        self._world = _core.World(job, document_of(scene, Scene), ["default", *listed(layers)], snapshot)
        self._memory = scene._memory
        self._warned: set[str] = set()
        self.bodies: dict[str, int] = self._world.bodies()
        self.fills: dict[str, Integers] = {name: np.arange(*ends) for name, ends in self._world.fills().items()}
        self.joints: dict[str, int] = {name: index for index, name in enumerate(self._world.joints()) if name}
        self._warn()

    @property
    def device(self) -> str:
        """The device that it is on."""
        return self._world.device()

    @property
    def steps(self) -> int:
        """How many it has taken."""
        return self._world.steps()

    @property
    def time(self) -> float:
        """The simulated seconds."""
        return self.steps / self._world.rate()

    def step(self, count: int = 1) -> None:
        """Takes that many steps. Ctrl-C leaves the world after a whole one."""
        count = whole("count", count)
        batch = 1
        while True:
            start = time.monotonic()
            self._world.step(min(batch, count))
            if (count := count - batch) <= 0:
                break
            batch = batch * 2 if time.monotonic() - start < _SECONDS_BETWEEN_SIGNALS else max(batch // 2, 1)

    def tick(self, count: int = 1, budget_ms: float | None = None) -> float:
        """Asks for more steps, and starts up to two of those that are owed, or up to `budget_ms` of work.

        On a GPU it returns at once. It gives the simulated seconds that were still owed before this call. `step(0)`
        does all that is owed.
        """
        return self._world.tick(whole("count", count), budget_ms)

    def add(
        self,
        body: Body,
        *,
        position: ArrayLike | None = None,
        orientation: ArrayLike | None = None,
        velocity: ArrayLike | None = None,
        spin: ArrayLike | None = None,
        reports_contacts: bool = False,
        is_trigger: bool = False,
    ) -> Integers:
        """Adds `body`, or a copy of it for each row of the arrays, and gives the ids.

        A name goes into `bodies`, or for several copies into `fills`. The two flags are for `take_events`.
        """
        states = (position, orientation, velocity, spin)
        lengths = (
            len(rows) for rows, given in zip(_state_rows(None, states), states, strict=True) if given is not None
        )
        count = next((length for length in lengths if length != 1), 1)
        document = self._document("body", body)
        if body.name in self.bodies or body.name in self.fills:
            raise InputError(f"body.name is {body.name!r}, which the world has already. Give another name, or none.")
        ids = self._world.add(document, count, _state_rows(count, states), reports_contacts, is_trigger)
        if body.name and count == 1:
            self.bodies[body.name] = int(ids[0])
        elif body.name:
            self.fills[body.name] = ids.copy()
        self._warn()
        return ids

    def remove(self, ids: ArrayLike) -> None:
        """Removes bodies and their joints. Their ids are refused from then on."""
        self._world.remove(gone := _ids(ids))
        is_kept = ~np.isin(list(self.bodies.values()), gone)
        self.bodies = {name: body for (name, body), kept in zip(self.bodies.items(), is_kept, strict=True) if kept}
        self.fills = {name: bodies[~np.isin(bodies, gone)] for name, bodies in self.fills.items()}

    def ids(self) -> Integers:
        """Those of all bodies, in the order of their rows."""
        return self._world.ids()

    def contains(self, ids: ArrayLike) -> NDArray[np.bool_]:
        """Whether each is the id of a body that has not been removed."""
        return np.isin(shaped("ids", ids, (None,), np.int64), self.ids())

    @staticmethod
    def rows(ids: ArrayLike) -> Integers:
        """Where those bodies are in `poses()`."""
        return _ids(ids) & 0xFFFF_FFFF

    def poses(self, *, previous: bool = False) -> DeviceArray:
        """The float32 rows of x, y, z and a quaternion, where they lie on the device, after the last step or before it.

        It is to be read and not written, and holds for one more step. So ask again after each step. Poses are
        kept from the first call on, so until the next step the previous ones are the same.
        """
        return SharedPoses(self._world, self._world.poses(previous))

    def states(self, ids: ArrayLike | None = None) -> States:
        """A copy of the state of those bodies, or of all. `set_states` changes it."""
        states = self._world.states(self.ids() if ids is None else _ids(ids))
        for array in vars(states).values():
            array.flags.writeable = False  # To write there would move nothing.
        return states

    def set_states(
        self,
        ids: ArrayLike,
        *,
        position: ArrayLike | None = None,
        orientation: ArrayLike | None = None,
        velocity: ArrayLike | None = None,
        spin: ArrayLike | None = None,
    ) -> None:
        """Changes what is given, and wakes the bodies."""
        ids = _ids(ids)
        self._world.set_states(ids, _state_rows(len(ids), (position, orientation, velocity, spin)))

    def set_forces(self, ids: ArrayLike, force: ArrayLike = (0, 0, 0), torque: ArrayLike = (0, 0, 0)) -> None:
        """They act at the centres of mass, until they are set again."""
        self._world.set_forces(*_for_bodies(ids, force=(force, 3), torque=(torque, 3)))

    def apply_impulses(self, ids: ArrayLike, linear: ArrayLike = (0, 0, 0), angular: ArrayLike = (0, 0, 0)) -> None:
        """Changes the momenta of those bodies at once."""
        self._world.apply_impulses(*_for_bodies(ids, linear=(linear, 3), angular=(angular, 3)))

    def set_targets(self, ids: ArrayLike, position: ArrayLike, orientation: ArrayLike = _UNTURNED) -> None:
        """Gives kinematic bodies the velocity and spin that take them there in one step. They keep those afterwards."""
        self._world.set_targets(*_for_bodies(ids, position=(position, 3), orientation=(orientation, 4)))

    def set_gravity(self, gravity: ArrayLike) -> None:
        """In m/s2."""
        self._world.set_gravity(numbers("gravity", gravity, 3))

    def add_joint(self, joint: Joint) -> int:
        """Joins two bodies as they lie now, and gives the joint's id. Its angles are in degrees, as in a scene."""
        if joint.bodies is None or len(joint.bodies) != 2:
            raise InputError(f'joint.bodies is {joint.bodies}. Give two ids or names, of which one may be "world".')
        if joint.name in self.joints:
            raise InputError(f"joint.name is {joint.name!r}, which the world has already. Give another name, or none.")
        ends = [self._joined(body) for body in joint.bodies]
        joint = copy.copy(joint)
        joint.bodies = []
        added = self._world.add_joint(self._document("joint", joint), *ends)
        if joint.name:
            self.joints[joint.name] = added
        return added

    def remove_joint(self, joint: int) -> None:
        """A broken joint too stays until it is removed."""
        self._world.remove_joint(joint)
        self.joints = {name: other for name, other in self.joints.items() if other != joint}

    def joint_state(self, joint: int) -> JointState:
        """Its coordinate is in radians or metres. But for a distance, it is 0 where the joint was made."""
        return self._world.joint_state(joint)

    def set_drive(
        self,
        joint: int,
        *,
        speed: float = 0,
        most_force: float = 0,
        stiffness: float = 0,
        damping: float = 0,
        rest: float | None = None,
    ) -> None:
        """Replaces both the motor and the spring of a joint. `rest` is a coordinate as `joint_state` gives it."""
        self._world.set_drive(joint, speed, most_force, stiffness, damping, rest)

    def cast_rays(
        self, origin: ArrayLike, direction: ArrayLike, length: ArrayLike = 1e6, *, layers: Names | None = None
    ) -> Hits:
        """The first body that each ray hits, among those in `layers`. A ray does not hit a solid that it starts in."""
        rays = side_by_side(origin=(origin, 3), direction=(direction, 3), length=(length, 1))
        return self._world.cast_rays(rays, _layers(layers))

    def add_shape(self, shape: Part) -> int:
        """Gives the id of a solid shape, for `cast_shape` and `overlaps`."""
        return self._world.add_shape(self._document("body", shape))

    def cast_shape(
        self,
        shape: int,
        position: ArrayLike,
        direction: ArrayLike,
        length: ArrayLike = 1e6,
        *,
        orientation: ArrayLike = _UNTURNED,
        layers: Names | None = None,
    ) -> Hits:
        """The first body that a shape hits as it moves in a line, from each position."""
        casts = side_by_side(
            position=(position, 3), orientation=(orientation, 4), direction=(direction, 3), length=(length, 1)
        )
        return self._world.cast_shape(shape, casts, _layers(layers))

    def overlaps(
        self, shape: int, position: ArrayLike, *, orientation: ArrayLike = _UNTURNED, layers: Names | None = None
    ) -> list[Integers]:
        """The bodies that a shape overlaps, at each position."""
        probes = side_by_side(position=(position, 3), orientation=(orientation, 4))
        return self._world.overlaps(shape, probes, _layers(layers))

    def contacts(self) -> Contacts:
        """Those of the last step."""
        return self._world.contacts()

    def take_events(self) -> Events:
        """Those since the last call, of bodies that were added with `reports_contacts` or `is_trigger`."""
        return self._world.take_events()

    def totals(self) -> Totals:
        """The energy and the momenta."""
        return self._world.totals()

    def picture(
        self,
        position: ArrayLike,
        look_at: ArrayLike = (0, 0, 0),
        *,
        up: ArrayLike = (0, 1, 0),
        fov: float = 40,
        size: tuple[int, int] = (1280, 720),
    ) -> NDArray[np.uint8]:
        """A lit view as (rows, columns, 3) in sRGB. `fov` is from bottom to top, and `size` is columns and rows."""
        view = (numbers("position", position, 3), numbers("look_at", look_at, 3), numbers("up", up, 3))
        return self._world.picture(*view, fov, *size).reshape(size[1], size[0], 3)

    def digest(self) -> str:
        """A hash of the exact pose and velocity of every body."""
        return self._world.digest()

    def snapshot(self) -> bytes:
        """All that the next step depends on, for `World(scene, snapshot=...)`."""
        return self._world.snapshot()

    def __reduce__(self) -> NoReturn:
        raise TypeError("A World cannot be copied or pickled. Use World(scene, snapshot=world.snapshot()).")

    def _document(self, key: str, entry: Table) -> _core.Document:
        if not isinstance(entry, Table):
            raise TypeError(f"The {key} is a {type(entry).__name__}. Give one {key.title()}.")
        return _core.Document((key, {"world": {"duration": 0}, key: TreeMaker().tree(entry, key)}), self._memory)

    def _joined(self, body: str | int) -> int | None:
        if not isinstance(body, str):
            return int(body)
        if body != "world" and body not in self.bodies:
            raise InputError(f"joint.bodies has {body!r}. Use an id, or one of: {', '.join(['world', *self.bodies])}.")
        return self.bodies.get(body)

    def _warn(self) -> None:
        new = [doubt for doubt in self._world.warnings() if doubt not in self._warned]
        self._warned.update(new)
        warn_of(new)


def _ids(ids: ArrayLike) -> Integers:
    array = shaped("ids", ids, (None,), np.int64)
    if (array < 0).any():
        raise InputError(f"ids has {array.min()}, which is no body. Leave out the misses of a cast.")
    return array


def _layers(layers: Names | None) -> list[str] | None:
    return None if layers is None else listed(layers)


def _state_rows(count: int | None, states: tuple[ArrayLike | None, ...]) -> tuple[NDArray[Any], ...]:
    return tuple(
        np.empty((0, width)) if values is None else shaped(name, values, (count, width))
        for (name, width), values in zip(_STATE_WIDTHS.items(), states, strict=True)
    )


def _for_bodies(ids: ArrayLike, **parts: tuple[ArrayLike, int]) -> tuple[Integers, NDArray[Any]]:
    ids = _ids(ids)
    return ids, np.hstack([shaped(name, values, (len(ids), width)) for name, (values, width) in parts.items()])
