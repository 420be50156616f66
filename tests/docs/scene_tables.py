"""Every table of a scene file: where the manual lists its keys, and scenes that make the parser ask for them all.

A case is the lines of a scene, parted by blanks. One that starts with a dot is within the table. The parser asks for
some keys only if others have certain values, so a table may need several cases.
"""

from dataclasses import dataclass


@dataclass
class Table:
    path: str
    sections: str  # Each is PAGE#ANCHOR, or PAGE#ANCHOR:PREFIX for the keys there that start with PREFIX and a dot.
    cases: tuple[str, ...] | list[str] = ("",)
    around: str = ""  # What its parents need, in every case.


SHAPES = [
    ".shape='rectangle' .size=1",
    ".shape='disc' .radius=1",
    ".shape='box' .size=1",
    ".shape='sphere' .radius=1",
    ".shape='cylinder' .radius=1 .length=1",
    ".shape='tube' .radius=1 .length=1",
    ".shape='cone' .radius=1 .end_radius=1 .length=1",
    ".shape='vane' .radius=2 .inner_radius=1 .thickness=1",
    ".shape='cpc' .radius=1 .angle=1",
    ".shape='revolution' .profile=[]",
    ".shape='extrusion' .profile=[] .length=1",
    ".shape='mesh' .file='soup.ply'",
]
SHAPE_KEYS = "optics/scenes#shapes optics/scenes#meshes"
SOURCES = [
    *(f".type='{kind}'" for kind in ("ray", "point", "beam", "sun", "lambertian", "volume", "photometry")),
    ".type='gaussian' .waist=1",
    ".type='surface' .object='o'",
    ".type='thermal' .temperature=1",
    ".type='image' .file='picture.png'",
    ".type='rays' .file='rays.dat'",
]
SCATTERS = [
    "",
    ".model='gaussian' .sigma=1",
    ".model='harvey' .b0=1 .l=1 .s=1",
    ".model='abg' .a=1 .b=1 .g=1",
    ".model='k-correlation' .b=1 .s=1 .sigma=1 .wavelength=1",
    ".model='table'",
]
BALL = "object.name='o' object.shape='sphere' object.radius=1"
LENS = "object.name='o' object.shape='prescription'"
DETECTOR = "optics/detectors#what-it-keeps"
FINISH = "optics/finishes#finishes"
OBJECT = "optics/scenes#object"

OPTICS = [
    Table("", "optics/scenes#top-level"),
    Table("trace", "optics/scenes#trace"),
    Table(
        "object",
        f"{OBJECT} {SHAPE_KEYS} optics/scenes#prescriptions",
        [*SHAPES, ".shape='prescription'", ".shape='prescription' .file='lens.zmx'"],
        "object.name='o'",
    ),
    Table("object.instances", f"{OBJECT}:instances", around=BALL),
    Table("object.instances_from", f"{OBJECT}:instances_from", [".result='simulated' .fill='b'"], BALL),
    Table("object.array", f"{OBJECT}:array", [".count=[1,1,1] .spacing=[1,1,1]"], BALL),
    Table("object.aim", "optics/sampling#aims", [".object='o'"], BALL),
    Table("object.detector", DETECTOR, around=BALL),
    Table("object.detector.spectrum", f"{DETECTOR}:spectrum", around=BALL),
    Table(
        "object.profile",
        "optics/scenes#points-of-a-profile",
        [".to=[0,0] .control=[1,1]"],
        "object.name='o' object.shape='revolution'",
    ),
    Table("object.image", f"optics/scenes#prescriptions:image {DETECTOR}", around=LENS),
    Table("object.surfaces", "optics/scenes#surfaces", around=LENS),
    Table("object.surfaces.aperture", "optics/scenes#surfaces:aperture", [".size=[1,1]"], LENS),
    Table("object.surfaces.grating", "optics/scenes#surfaces:grating", [".lines_per_mm=1"], LENS),
    Table("face.o.f", "optics/scenes#faceobjectface"),
    Table("group", "optics/scenes#group", [".name='g'"]),
    Table("far_field", f"optics/detectors#far_field {DETECTOR}", [".name='f'"]),
    Table(
        "source",
        "optics/sources#types optics/sources#place optics/sources#power optics/sources#spectrum-and-polarisation",
        SOURCES,
    ),
    Table("source.angles", "optics/sources#place:angles", around="source.type='ray'"),
    Table("source.spectrum", "optics/sources#spectrum-and-polarisation:spectrum", around="source.type='ray'"),
    Table("source.table", "optics/sources#types:table", [".c=0 .gamma=0 .values=1"], "source.type='photometry'"),
    Table("material.m", "optics/finishes#materials", [".index=1", ".formula=1 .coefficients=1"]),
    Table("material.m.scatter", "optics/finishes#materials:scatter", [".coefficient=1"], "material.m.index=1"),
    Table("finish.f", FINISH),
    Table("finish.f.coating", f"{FINISH}:coating", [".index=1 .thickness=1"]),
    Table("finish.f.table", f"{FINISH}:table", [".rs=0 .rp=0"]),
    Table("finish.f.polarizer", f"{FINISH}:polarizer"),
    Table("finish.f.retarder", f"{FINISH}:retarder"),
    Table("finish.f.grating", f"{FINISH}:grating", [".lines_per_mm=1 .orders=[]"]),
    Table("finish.f.grating.orders", f"{FINISH}:grating.orders", [".order=1"], "finish.f.grating.lines_per_mm=1"),
    Table("finish.f.scatter", "optics/finishes#scatter", SCATTERS),
    Table(
        "finish.f.scatter.table",
        "optics/finishes#scatter:table",
        [".incidence=0 .azimuth=0 .radial=0 .values=0"],
        "finish.f.scatter.model='table'",
    ),
]

SPECTRUM = "spectrum.points=[2000]"
FILLINGS = [".file='cells.csv'", ".soup='soup.ply' .regions='regions.csv'", ".atmosphere='air.csv'"]
SENSORS = [".type='ray'", ".type='rays' .file='rays.csv'", ".type='camera'", ".type='intensity'"]
SLITS = [".shape='trapezoid' .width=2 .top=1", ".file='slit.csv'"]

RADIANCE = [
    Table("", "radiance/scenes#top-level"),
    Table("spectrum", "radiance/scenes#spectrum"),
    Table("background", "radiance/scenes#top-level:background", [".temperature=1"], SPECTRUM),
    Table("species.s", "radiance/scenes#speciesname", around=SPECTRUM),
    Table("species.s.isotopologues", "radiance/scenes#speciesname:isotopologues", around=SPECTRUM),
    Table("volume", f"radiance/scenes#volume {SHAPE_KEYS}", [*SHAPES, *FILLINGS], SPECTRUM),
    Table("volume.pressure", "radiance/scenes#fields", [".field='p'"], SPECTRUM),
    Table("volume.ground", "radiance/scenes#emission", around=f"{SPECTRUM} volume.atmosphere='air.csv'"),
    Table("wall", f"radiance/scenes#wall radiance/scenes#emission {SHAPE_KEYS}", SHAPES, SPECTRUM),
    Table("sensor", "radiance/scenes#sensor", SENSORS, SPECTRUM),
    Table("sensor.bands", "radiance/scenes#bands-and-slits:bands", around=SPECTRUM),
    Table("sensor.slit", "radiance/scenes#bands-and-slits:slit", SLITS, SPECTRUM),
]

WORLD = "world.duration=0"
PARTS = [
    *SHAPES[:6],
    ".shape='capsule' .radius=1 .length=1",
    ".shape='hull' .file='soup.ply'",
    ".shape='mesh' .file='soup.ply'",
    ".shape='height_field' .size=1 .heights=[[0]]",
]
BODY = "dynamics/scenes#body dynamics/scenes#shapes"
JOINT = f"{WORLD} joint.type='ball' joint.bodies=[]"
MODEL = f"{WORLD} model.name='m' model.file='m.urdf'"

DYNAMICS = [
    Table("", "dynamics/scenes#top-level"),
    Table("world", "dynamics/scenes#world", around=WORLD),
    Table("record", "dynamics/scenes#record", around=WORLD),
    Table("body", BODY, [*PARTS, ".parts=[]"], WORLD),
    Table("body.parts", "dynamics/scenes#compounds dynamics/scenes#shapes", PARTS, WORLD),
    Table("fill", f"dynamics/scenes#fill {BODY}", [*PARTS, ".parts=[]"], f"{WORLD} fill.count=[1,1,1] fill.spacing=1"),
    Table("joint", "dynamics/scenes#joint", around=JOINT),
    Table("joint.motor", "dynamics/scenes#joint:motor", [".most_force=1"], JOINT),
    Table("joint.spring", "dynamics/scenes#joint:spring", around=JOINT),
    Table("model", "dynamics/scenes#model", around=MODEL),
    Table("model.joints.j", "dynamics/scenes#model:joints.JOINT", around=MODEL),
]

BY_COMMAND = {"trace": OPTICS, "radiance": RADIANCE, "simulate": DYNAMICS}
