"""The tables of a scene for dynamics. `./dev generate` writes this file from src/dynamics/scene/keys/."""

from collections.abc import Sequence
from typing import Literal

from fulgor._arrays import Mesh
from fulgor._tables import Count, File, Names, Numbers, Rows, Table, table


@table
class Settings(Table):
    """The `[world]` of a scene file: its duration and its steps."""

    gravity: Numbers | None = None
    """The acceleration of gravity, in units per s²."""
    rate: float | None = None
    """The number of steps in a second."""
    substeps: int | None = None
    """The number of substeps in a step. Contacts sag as 1 / (`rate` × `substeps`)², so small bodies and tall stacks
    need more."""
    sleep: bool | None = None
    """Whether bodies that lie still go unsolved until something disturbs them."""
    duration: float | None = None
    """The simulated time in seconds. It is rounded to whole steps, with a note. 0 checks the scene and saves its first
    state."""


@table
class Record(Table):
    """What a simulation keeps. It never changes the motion."""

    bodies: Literal["all", "named", "none"] | None = None
    """The bodies in a frame. `"named"` means the bodies and fills that have a name."""
    names: Names | None = None
    """A list of bodies, fills and models, in place of `bodies`."""
    every: Count | None = None
    """The number of steps between frames. A body takes 52 bytes of each frame."""
    energy_every: Count | None = None
    """The number of steps between sums of energy and momentum."""


@table
class Part(Table):
    """A shape within a compound, or one to cast. Only the keys of its `shape` may be given."""

    shape: Literal["sphere", "box", "capsule", "cylinder", "hull", "mesh", "height_field", "rectangle", "disc", "tube"] | None = None
    """One of the shapes above."""
    radius: float | None = None
    """For sphere, capsule, cylinder, disc, tube: The outer radius."""
    size: Numbers | None = None
    """For box: `[x, y, z]`. For height_field: `[x, z]`. For rectangle: `[x, y]`."""
    length: float | None = None
    """For capsule, cylinder, tube: The length along z. That of a capsule is between the centres of its caps."""
    scale: float | None = None
    """For hull, mesh, height_field: A factor on its points, vertices or heights."""
    points: Rows | None = None
    """For hull: `[[x, y, z], ...]`. A hull takes these, a mesh's `file` and `tolerance`, or both."""
    tolerance: float | None = None
    """For mesh: The chord tolerance for STEP and IGES, in the scene's units."""
    file: File | Mesh | None = None
    """For mesh: An STL, OBJ, PLY, glTF, STEP or IGES file. For height_field: The rows of `heights` as a text table,
    with no coordinates."""
    heights: Rows | None = None
    """For height_field: A grid of y that is centred on the origin. Its rows run from -z to +z, and the numbers of a row
    from -x to +x."""
    inner_radius: float | None = None
    """For disc: The radius of its hole."""
    position: Numbers | None = None
    """Where the origin of its shape lies."""
    rotation: Numbers | None = None
    """`[x, y, z]`: degrees about the fixed x axis, then y, then z."""
    orientation: Numbers | None = None
    """In place of `rotation`: a quaternion `[x, y, z, w]` of any length."""


@table
class Body(Table):
    """A rigid body, with a `shape` or with `parts`."""

    name: str | None = None
    """A named body is in the summary. No two bodies or fills share a name, and `world` is reserved."""
    motion: Literal["dynamic", "kinematic", "static"] | None = None
    """A kinematic body keeps its velocity and spin whatever it meets. A static one never moves."""
    position: Numbers | None = None
    """Where the origin of its shape lies."""
    rotation: Numbers | None = None
    """`[x, y, z]`: degrees about the fixed x axis, then y, then z."""
    orientation: Numbers | None = None
    """In place of `rotation`: a quaternion `[x, y, z, w]` of any length."""
    velocity: Numbers | None = None
    """The velocity of its centre of mass. A kinematic body and a model have it at their origin."""
    spin: Numbers | None = None
    """The angular velocity, in rad/s about the world's axes."""
    density: float | None = None
    """The density in kg/m³, for a dynamic body that has no mass of its own."""
    friction: float | None = None
    """The coefficient of friction. A pair takes the geometric mean."""
    restitution: float | None = None
    """The coefficient of restitution. A pair takes the larger."""
    damping: float | None = None
    """In 1/s. Velocity falls as exp(-damping t). On a kinematic body it does nothing, with a warning."""
    spin_damping: float | None = None
    """The same for the angular velocity."""
    layers: Names | None = None
    """The collision layers that it is in: one name, or a list."""
    collides_with: Names | None = None
    """Two bodies collide only if each is in a layer that the other collides with."""
    collision_group: str | None = None
    """Bodies that share this name pass through one another."""
    mass: float | None = None
    """The mass of a dynamic body in kg, in place of `density`."""
    centre_of_mass: Numbers | None = None
    """The centre of mass, in the shape's frame. Only with `inertia`."""
    inertia: Numbers | None = None
    """`[xx, yy, zz, xy, xz, yz]` of the inertia tensor about the centre of mass, in kg m² in any units. It needs
    `mass`. One that no real body has gets a warning."""
    parts: list[Part] | None = None
    """In place of a shape: the list of a compound."""
    shape: Literal["sphere", "box", "capsule", "cylinder", "hull", "mesh", "height_field", "rectangle", "disc", "tube"] | None = None
    """One of the shapes above."""
    radius: float | None = None
    """For sphere, capsule, cylinder, disc, tube: The outer radius."""
    size: Numbers | None = None
    """For box: `[x, y, z]`. For height_field: `[x, z]`. For rectangle: `[x, y]`."""
    length: float | None = None
    """For capsule, cylinder, tube: The length along z. That of a capsule is between the centres of its caps."""
    scale: float | None = None
    """For hull, mesh, height_field: A factor on its points, vertices or heights."""
    points: Rows | None = None
    """For hull: `[[x, y, z], ...]`. A hull takes these, a mesh's `file` and `tolerance`, or both."""
    tolerance: float | None = None
    """For mesh: The chord tolerance for STEP and IGES, in the scene's units."""
    file: File | Mesh | None = None
    """For mesh: An STL, OBJ, PLY, glTF, STEP or IGES file. For height_field: The rows of `heights` as a text table,
    with no coordinates."""
    heights: Rows | None = None
    """For height_field: A grid of y that is centred on the origin. Its rows run from -z to +z, and the numbers of a row
    from -x to +x."""
    inner_radius: float | None = None
    """For disc: The radius of its hole."""


@table
class Fill(Body):
    """Copies of a body, on a lattice that is centred on `position`."""

    count: Sequence[int] | None = None
    """`[nx, ny, nz]`: the number of copies along each axis."""
    spacing: float | Numbers | None = None
    """The distance from centre to centre: `[x, y, z]`, or one number for all."""
    jitter: float | Numbers | None = None
    """Each copy is moved by up to this either way, uniformly: `[x, y, z]`, or one number."""
    random_rotation: bool | None = None
    """Makes every orientation equally likely. Not with `rotation` or `orientation`."""
    seed: int | None = None
    """Random seed for the jitter and the rotation. Two fills with one seed get the same random numbers."""


@table
class Motor(Table):
    """Holds `speed` with up to `most_force`, so at 0 it is a brake."""

    speed: float | None = None
    """The speed that it holds."""
    most_force: float | None = None
    """The largest force or torque that it gives."""


@table
class Spring(Table):
    """A spring and a damper on a joint's coordinate."""

    stiffness: float | None = None
    """The spring's stiffness."""
    damping: float | None = None
    """The damper's coefficient."""
    rest: float | None = None
    """The coordinate at which the spring is slack."""


@table
class JointSettings(Table):
    """What acts on a joint's coordinate, which for a turn is in degrees."""

    start: float | None = None
    """The coordinate at the start. It moves no body, except that it poses a model. Not for a distance joint."""
    limits: Numbers | None = None
    """`[lower, upper]` of the coordinate. A joint that starts outside them gets a warning."""
    motor: Motor | None = None
    """A motor, which at a speed of 0 is a brake. In a model it takes the place of friction and `hold`."""
    spring: Spring | None = None
    """A spring and a damper. A ball's also pulls the two axes into line."""
    break_force: float | None = None
    """The joint breaks for good under a greater force, in N."""
    break_torque: float | None = None
    """The joint breaks for good under a greater torque, in N m."""


@table
class Joint(JointSettings):
    """Joins two `bodies`, of which one may be "world". Points and axes are the world's, as the bodies lie now."""

    name: str | None = None
    """A named joint is in the summary. No two joints share a name."""
    type: Literal["ball", "hinge", "slider", "fixed", "distance"] | None = None
    """One of the types above."""
    bodies: Sequence[str | int] | None = None
    """Two names, of which one may be `"world"`. One at least must be dynamic. A fill cannot be joined."""
    anchor: Numbers | None = None
    """Where the joint is. For a distance joint, its end on the first body."""
    other_anchor: Numbers | None = None
    """A distance joint's end on the second body."""
    axis: Numbers | None = None
    """The direction that it turns about or slides along."""
    cone: float | None = None
    """For a ball: the greatest angle between the two bodies' axes."""
    collide: bool | None = None
    """Whether its two bodies collide while it holds."""


@table
class Model(Table):
    """A robot from a URDF file. Its bodies are named "MODEL/LINK", and its joints "MODEL/JOINT"."""

    file: File | None = None
    """The URDF file. Expand a xacro file first."""
    packages: dict[str, File] | None = None
    """`{ NAME = "FOLDER" }`, for `package://NAME/`."""
    name: str | None = None
    """The first part of the names of its bodies and joints."""
    fixed_base: bool | None = None
    """Whether the root link is static."""
    merge_fixed: bool | None = None
    """Links with a fixed joint between them are one body, named after the one nearest the root. If false, those with
    mass stay apart, and the joint reports its force."""
    self_collide: bool | None = None
    """Whether its bodies collide with one another. Two that share a joint never do."""
    hold: bool | None = None
    """Gives each joint a brake as strong as its `effort`. Otherwise the model is limp."""
    position: Numbers | None = None
    """Where the origin of its shape lies."""
    rotation: Numbers | None = None
    """`[x, y, z]`: degrees about the fixed x axis, then y, then z."""
    orientation: Numbers | None = None
    """In place of `rotation`: a quaternion `[x, y, z, w]` of any length."""
    velocity: Numbers | None = None
    """The velocity of its centre of mass. A kinematic body and a model have it at their origin."""
    spin: Numbers | None = None
    """The angular velocity, in rad/s about the world's axes."""
    density: float | None = None
    """The density in kg/m³, for a dynamic body that has no mass of its own."""
    friction: float | None = None
    """The coefficient of friction. A pair takes the geometric mean."""
    restitution: float | None = None
    """The coefficient of restitution. A pair takes the larger."""
    damping: float | None = None
    """In 1/s. Velocity falls as exp(-damping t). On a kinematic body it does nothing, with a warning."""
    spin_damping: float | None = None
    """The same for the angular velocity."""
    layers: Names | None = None
    """The collision layers that it is in: one name, or a list."""
    collides_with: Names | None = None
    """Two bodies collide only if each is in a layer that the other collides with."""
    spring: Spring | None = None
    """A spring for each joint that has none of its own, at rest where it starts."""
    joints: dict[str, JointSettings] | None = None
    """For any of the file's joints, by its name: the keys of its coordinate, from `start` on."""
