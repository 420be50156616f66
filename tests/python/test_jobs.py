"""How a job behaves in a Python process: threads, signals, progress, warnings and folders."""

import os
import pickle
import resource
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fulgor
import numpy as np
import pytest
from fulgor import dynamics, optics, radiance


def diffuser(rays):
    return optics.load_scene("examples/diffuser.toml", {"trace.rays": rays})


@pytest.fixture(autouse=True)
def heed_ctrl_c():
    """A process that a script starts in the background ignores it, and the endless jobs here would never end."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def press_ctrl_c(*_):
    os.kill(os.getpid(), signal.SIGINT)


def test_ctrl_c_gives_the_finished_rays_and_a_job_to_resume(device):
    def press_once_some_is_done(share):
        if share > 0:
            press_ctrl_c()

    with pytest.raises(KeyboardInterrupt) as stop:
        optics.trace(diffuser(1e12), "out", device=device, checkpoint_seconds=0.01, progress=press_once_some_is_done)
    result = stop.value.result
    assert result.ending == "interrupted"
    rays = result.rays + 1000
    assert optics.resume("out", f"trace.rays={rays}", device=device).digest == (
        optics.trace(diffuser(rays), device=device).digest
    )


def test_ctrl_c_stops_a_simulation_and_a_world(device):
    scene = dynamics.load_scene("examples/crates.toml", "world.duration=1e5")
    with pytest.raises(fulgor.Interrupted) as stop:
        dynamics.simulate(scene, device=device, progress=press_ctrl_c)
    assert stop.value.result.steps < stop.value.result.steps_planned

    world = dynamics.World(scene, device=device)
    threading.Timer(0.1, press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(10**9)
    assert 0 < world.steps < 10**9


def test_an_exception_in_the_progress_function_ends_the_job():
    with pytest.raises(ZeroDivisionError):
        optics.trace(diffuser(1e12), progress=lambda share: 1 / 0)
    assert [thread.name for thread in threading.enumerate() if thread.name.startswith("fulgor")] == []


@pytest.mark.parametrize("place", ["terminal", "notebook", "pipe"])
def test_a_bar_shows_where_someone_is_looking(place, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: place == "terminal")
    if place == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", sys)
    assert optics.trace(diffuser(1e12), time_limit=1.5, device="cpu").ending == "time-limit"
    assert ("%|" in capsys.readouterr().err) == (place != "pipe")


def test_jobs_in_several_threads_give_the_results_that_they_give_alone(device):
    scenes = [diffuser(rays) for rays in (3000, 4000, 5000)] * 2

    def digest(scene):
        return optics.trace(scene, device=device).digest

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(digest, scenes)) == list(map(digest, scenes))


def test_shards_and_lists_of_devices_give_one_digest(device):
    scene = diffuser(5000)
    for index in range(2):
        optics.trace(scene, f"shard-{index}", shard=(index, 2), device=device)
    digest = optics.trace(scene, device=device).digest
    assert optics.merge(Path().glob("shard-*"), "whole").digest == digest
    twice = {"cpu": "cpu,cpu", "cuda": "cuda:0,cuda:0"}[device]
    assert optics.trace(scene, device=twice).digest == digest


@pytest.mark.parametrize("option", [{"time_limit": "15m"}, {"shard": "0/3"}, {"shard": (0, 1.5)}, {"progress": "no"}])
def test_an_option_of_the_wrong_type_is_named(option):
    with pytest.raises(TypeError, match=f"^{next(iter(option))} is .* Give"):
        optics.trace(diffuser(10), **option)


def test_what_would_be_ignored_or_misread_is_refused():
    with pytest.raises(fulgor.InputError, match="folder"):
        optics.trace(diffuser(10), "")
    with pytest.raises(TypeError, match="new job"):
        optics.resume("out", shard=(0, 2))


def test_a_short_job_reports_that_it_is_done():
    shares = []
    optics.trace(diffuser(10), device="cpu", progress=shares.append)
    assert shares[-1] == 1


def test_a_missing_gpu_is_a_device_error():
    with pytest.raises(fulgor.DeviceError):
        optics.trace(diffuser(10), device="cuda:99")


def test_a_warning_points_at_the_callers_line():
    scene = diffuser(64)
    scene.finishes["spare"] = optics.Finish(reflect=0.5)
    with pytest.warns(fulgor.SceneWarning, match="spare") as caught:
        result = optics.trace(scene, device="cpu")
    assert caught[0].filename == __file__
    assert result.warnings == [str(caught[0].message)]


def test_a_job_writes_only_when_it_is_asked_to():
    result = optics.trace(diffuser(100), device="cpu")
    assert os.listdir() == ["examples"]
    result.save("out")
    assert {"summary.json", "result.h5", "report.html"} <= set(os.listdir("out"))
    assert result.summary["digest"] == result.digest


def test_a_result_can_be_saved_again_after_a_full_disk():
    result = dynamics.simulate(dynamics.load_scene("examples/crates.toml", "world.duration=0.5"), "out", device="cpu")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, limits[1]))
    try:
        with pytest.raises(fulgor.InputError, match="cannot write there"):
            dynamics.resume("out", device="cpu")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert dynamics.resume("out", device="cpu").digest == result.digest


def test_a_result_can_be_pickled_and_its_arrays_outlive_it():
    result = optics.trace(diffuser(1000), device="cpu")
    copied = pickle.loads(pickle.dumps(result)).detectors["sensor"]
    image = result.detectors["sensor"].irradiance
    del result
    optics.trace(diffuser(2000), device="cpu")
    assert np.array_equal(image, copied.irradiance)
    assert copied.paths.paths[0].events[0].kind == "scatter"


def test_plots_have_units_and_take_names_as_text():
    name = "$^{$"
    scene = diffuser(100)
    scene.object("sensor").name = name
    figure = optics.trace(scene, device="cpu").plot(log=True)
    figure.savefig("plot.png")
    assert (figure.axes[0].get_title(), figure.axes[0].get_xlabel()) == (name, "x (mm)")

    sensors = [
        radiance.Sensor(name="ray"),
        radiance.Sensor(name="camera", type="camera", pixels=(4, 4), fov=10),
        radiance.Sensor(name="round", type="intensity", pixels=(4, 4), angles=(0, 90)),
    ]
    ball = radiance.Volume(shape="sphere", radius=1, temperature=1000, absorption=1)
    gas = radiance.Scene(spectrum=radiance.Spectrum(range=(2000, 2010), step=1), volumes=[ball], sensors=sensors)
    labels = {axes.get_xlabel() for axes in radiance.solve(gas, device="cpu").plot().axes}
    assert {"wavenumber (cm-1)", "column", "angle (deg)"} <= labels

    crates = dynamics.load_scene("examples/crates.toml", "world.duration=0.1")
    assert dynamics.simulate(crates, device="cpu").plot().axes[0].get_ylabel() == "energy (J)"


def test_save_moves_another_jobs_result_and_checkpoint_aside():
    first = optics.trace(diffuser(1024), "out", device="cpu")
    optics.trace(diffuser(2048), device="cpu").save("out")
    assert not Path("out/checkpoint.zst").exists()
    assert optics.resume("out/previous", device="cpu").digest == first.digest


def test_an_error_has_its_parts_and_names_the_argument():
    with pytest.raises(fulgor.InputError) as caught:
        optics.trace(diffuser(64), device="cpu", gpu_share=7)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.problem.startswith("gpu_share is 7")
    assert str(error) == f"{error.problem}. {error.cure}."
    with pytest.raises(fulgor.InputError) as caught:
        optics.load_scene("examples/diffuser.toml", "trace.ray=1")
    assert caught.value.place == "overrides trace.ray=1"
