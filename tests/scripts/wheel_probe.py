"""wheel_probe.py MODULE...: imports those in order beside the self-contained wheel, and then uses them all.

Two are not modules. "system" is the system's libstdc++, in the global scope as PyTorch's wheels put it. "library" is
libfulgor.so, which `import fulgor` would load only after NumPy.
"""

import ctypes
import importlib.util
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGE = Path(importlib.util.find_spec("fulgor").origin).resolve().parent
SYSTEM_LIBRARIES = r"linux-vdso|ld-linux|lib(c|m|dl|rt|pthread|gcc_s)\.so"
# From the middle of a cube, a sixth of the light reaches each face.
SCENE = """
[trace]
rays = 60000
[[source]]
type = "point"
[[object]]
name = "floor"
shape = "mesh"
file = "face.obj"
[[object]]
name = "sensor"
shape = "rectangle"
size = [2, 2]
position = [0, 0, 1]
detector = { pixels = [8, 8] }
"""
FACE = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nf 1 2 3\nf 1 3 4\n"


def mapped():
    return {Path(name) for name in re.findall(r" (/.*\.so[.\d]*)$", Path("/proc/self/maps").read_text(), re.M)}


def print_with_iostreams(library):
    """Each libstdc++ finds its num_put by a number that another copy of it could spoil."""
    library._ZNSt8ios_base4InitC1Ev(ctypes.create_string_buffer(1))  # Before GCC 13, loading does not make std::cout.
    write = library._ZNSolsEd
    write.argtypes = [ctypes.c_void_p, ctypes.c_double]
    write(ctypes.addressof(ctypes.c_char.in_dll(library, "_ZSt4cout")), 1.5)


def load(name):
    if name == "system":
        listing = subprocess.check_output(["/sbin/ldconfig", "-p"], text=True)
        return ctypes.CDLL(re.search(r"libstdc\+\+\.so\.6 .*x86-64.* => (.*)", listing)[1], ctypes.RTLD_GLOBAL)
    return ctypes.CDLL(PACKAGE / "lib/libfulgor.so") if name == "library" else importlib.import_module(name)


def trace_and_save(folder):
    import fulgor
    import h5py
    from fulgor import optics

    (folder / "face.obj").write_text(FACE)
    (folder / "scene.toml").write_text(SCENE)
    scene = optics.load_scene(folder / "scene.toml")
    result = optics.trace(scene, device="cpu")
    assert abs(result.detectors["sensor"].power - 1 / 6) < 2e-3
    assert abs(result.absorbed["floor"] - 1 / 6) < 2e-3
    result.save(folder / "out")
    with h5py.File(folder / "out/result.h5") as stored:
        pixels = stored["detectors/sensor/irradiance"][...]
    assert abs(pixels.mean() * 4 - result.detectors["sensor"].power) < 1e-6

    (folder / "face.obj").write_text("v 1 2\nf 1 2 3\n")
    try:
        optics.load_scene(folder / "scene.toml")
    except fulgor.InputError:
        return
    raise AssertionError("A damaged mesh was read.")


def main():
    loaded = {name: load(name) for name in sys.argv[1:]}
    with tempfile.TemporaryDirectory() as folder:
        trace_and_save(Path(folder))
    for name in loaded.keys() & {"system", "library"}:
        print_with_iostreams(loaded[name])
    print()
    if "torch" in loaded:
        assert "PyTorch" in loaded["torch"].__config__.show()

    carried = set((PACKAGE / "lib").iterdir())
    own = {file for file in mapped() if "-fulgor.so" in file.name}
    assert own
    assert own <= carried, own - carried
    assert len([file for file in mapped() if file.name.startswith("libfulgor")]) == 1
    assert not [file for file in mapped() if ".env/build" in str(file)]
    for file in (*PACKAGE.glob("*.so"), *PACKAGE.glob("bin/*"), *carried):
        for line in subprocess.check_output(["/usr/bin/ldd", file], text=True, env={}).splitlines():
            assert f"=> {PACKAGE}/" in line or re.search(SYSTEM_LIBRARIES, line.split()[0]), line
            assert f"=> {PACKAGE}/" in line or ".env/" not in line, line


if __name__ == "__main__":
    main()
