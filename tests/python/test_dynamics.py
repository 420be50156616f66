"""Simulations and live worlds, against simple mechanics."""

import fulgor
import numpy as np
import pytest
from fulgor import dynamics

FLOOR = dynamics.Body(name="floor", shape="box", size=(20, 1, 20), position=(0, -0.5, 0), motion="static")
BALL = dynamics.Body(shape="sphere", radius=0.5, mass=2)
IN_A_ROW = np.array([(0, 5, 0), (3, 5, 0), (6, 5, 0)])


def weightless(device):
    return dynamics.World(dynamics.Scene(world=dynamics.Settings(gravity=(0, 0, 0))), device=device)


def test_a_trajectory_is_a_parabola_in_the_scenes_units(device):
    scene = dynamics.Scene(
        units="cm",
        world=dynamics.Settings(duration=1),
        bodies=[dynamics.Body(name="ball", shape="sphere", radius=5, velocity=(100, 0, 0))],
        fills=[dynamics.Fill(name="row", shape="sphere", radius=5, count=(3, 1, 1), spacing=20, position=(0, 0, 99))],
    )
    result = dynamics.simulate(scene, device=device)
    time, flight = result.trajectory.time, result.trajectory.position[:, result.bodies["ball"].index]
    assert flight[:, 0] == pytest.approx(100 * time, abs=1e-3)
    assert flight[:, 1] == pytest.approx(-981 / 2 * time**2, abs=981 / 240)  # A substep's worth.
    assert result.states.position[result.fills["row"], 0] == pytest.approx([-20, 0, 20])
    assert dynamics.World(scene, device=device).states(0).velocity[0] == pytest.approx([1, 0, 0])


def test_a_resumed_simulation_has_its_whole_trajectory(device):
    scene = dynamics.load_scene("examples/crates.toml", ["world.duration=0.2", "record.every=2"])
    dynamics.simulate(scene, "out", device=device)
    resumed = dynamics.resume("out", "world.duration=0.4", device=device)
    scene.world.duration = 0.4
    assert np.array_equal(resumed.trajectory.position, dynamics.simulate(scene, device=device).trajectory.position)


def test_forces_and_impulses_follow_newton(device):
    world = weightless(device)
    balls = world.add(BALL, position=IN_A_ROW)
    world.set_forces(balls[:2], [(0, 4, 0), (0, 0, 8)], torque=(0.2, 0, 0))
    world.apply_impulses(balls[2], (0, -6, 0))
    world.step(60)
    states = world.states(balls)
    assert world.time == pytest.approx(1)
    assert states.velocity == pytest.approx(np.array([(0, 2, 0), (0, 0, 4), (0, -3, 0)]), abs=1e-4)
    assert states.spin[:, 0] == pytest.approx([1, 1, 0], abs=1e-4)
    assert world.totals().momentum == pytest.approx([0, -2, 8], abs=1e-3)


def test_a_tensor_sees_the_poses_without_a_copy(device, torch):
    world = weightless(device)
    balls = world.add(BALL, position=IN_A_ROW)
    poses = torch.from_dlpack(world.poses())
    assert poses.device.type == device
    assert poses.data_ptr() == torch.from_dlpack(world.poses()).data_ptr()
    world.set_forces(balls, poses[:, :3] * poses.new_tensor([2, 0, 0]))
    world.step(60)
    assert world.states().velocity[:, 0] == pytest.approx([0, 3, 6], abs=1e-4)
    assert torch.from_dlpack(world.poses())[:, :3].cpu().numpy() == pytest.approx(world.states().position, abs=1e-6)


def test_poses_keep_their_memory_alive_and_in_place():
    world = weightless("cpu")
    world.add(BALL, position=IN_A_ROW, velocity=(0, 60, 0))
    world.poses()
    world.step()
    now, before = np.from_dlpack(world.poses()), np.from_dlpack(world.poses(previous=True))
    assert np.shares_memory(now, np.from_dlpack(world.poses()))
    with pytest.raises(BufferError):
        world.add(BALL)
    del world
    assert now - before == pytest.approx(np.tile([0, 1, 0, 0, 0, 0, 0], (3, 1)), abs=1e-5)


def test_the_id_of_a_removed_body_is_refused_when_its_row_is_in_use_again(device):
    world = weightless(device)
    old = world.add(BALL, position=IN_A_ROW)[1]
    world.remove(old)
    world.step()
    new = world.add(BALL, position=(0, 9, 0))
    assert world.rows(new) == world.rows(old)
    assert world.states(new).position[0, 1] == 9
    assert list(world.contains([old, *new])) == [False, True]
    with pytest.raises(fulgor.InputError):
        world.states(old)


def test_queries_contacts_and_events(device):
    world = dynamics.World(dynamics.Scene(bodies=[FLOOR]), device=device, layers="toys")
    toy = dynamics.Body(shape="sphere", radius=0.5, mass=2, layers="toys", position=(0, 0.6, 0))
    (ball,) = world.add(toy, reports_contacts=True)
    world.step(20)
    assert world.take_events().kind == ["touch"]
    assert world.contacts().force == pytest.approx([2 * 9.81], rel=0.02)

    hits = world.cast_rays([(0, 3, 0), (5, 3, 0), (50, 3, 0)], (0, -1, 0))
    assert list(hits.body) == [ball, world.bodies["floor"], -1]
    assert hits.distance == pytest.approx([2, 3, np.inf], abs=5e-3)
    assert world.cast_rays((0, 3, 0), (0, -1, 0), layers="default").distance == pytest.approx([3])
    probe = world.add_shape(dynamics.Part(shape="sphere", radius=1))
    assert world.cast_shape(probe, (0, 5, 0), (0, -1, 0)).distance == pytest.approx([3], abs=0.01)
    assert [list(bodies) for bodies in world.overlaps(probe, [(0, 1.5, 0), (0, 9, 0)])] == [[ball], []]
    assert world.picture((0, 2, 5), size=(8, 6)).shape == (6, 8, 3)


def test_a_motor_turns_a_hinge(device):
    world = weightless(device)
    (ball,) = world.add(BALL)
    motor = dynamics.Motor(speed=2, most_force=1e3)
    hinge = world.add_joint(
        dynamics.Joint(type="hinge", bodies=("world", ball), anchor=(0, 0, 0), axis=(0, 0, 1), motor=motor)
    )
    world.step(60)
    assert world.joint_state(hinge).coordinate == pytest.approx(2, abs=0.02)
    world.set_drive(hinge, speed=-1, most_force=1e3)
    world.step(60)
    assert world.joint_state(hinge).coordinate == pytest.approx(1, abs=0.03)


def test_a_snapshot_and_ticks_change_no_bit(device):
    scene = dynamics.load_scene("examples/crates.toml")
    world = dynamics.World(scene, device=device)
    world.step(10)
    twin = dynamics.World(scene, device=device, snapshot=world.snapshot())
    world.step(10)
    twin.tick(10, budget_ms=1)
    twin.step(0)
    assert twin.digest() == world.digest()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda world: world.add(dynamics.Body(shape="sphere", radius=1, mass=-1)), r"body\.mass: .*-1"),
        (lambda world: world.add(BALL, position=IN_A_ROW, spin=IN_A_ROW[:2]), r"spin has the shape \(2, 3\)"),
        (lambda world: world.add(BALL, orientation=(0, 0, 0, 0)), "orientation"),
        (lambda world: world.set_forces(0, (np.nan, 0, 0)), "nan"),
        (lambda world: world.states([0.5]), "integers"),
        (lambda world: world.states(-1), "no body"),
        (lambda world: world.set_gravity(-9.81), "Give 3 numbers"),
        (lambda world: world.step(1.5), "whole number"),
        (lambda world: world.cast_rays((0, 0, 0), (0, 1, 0), layers="none"), '"none"'),
        (lambda world: world.add_joint(dynamics.Joint(type="fixed", bodies=("a", 0))), "'a'"),
        (lambda world: dynamics.World(snapshot=b"nonsense"), "snapshot"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, words):
    world = weightless("cpu")
    world.add(BALL)
    before = world.digest()
    with pytest.raises(fulgor.InputError, match=words):
        call(world)
    assert world.digest() == before


def test_poses_are_copied_for_a_reader_that_asks(device):
    world = weightless(device)
    world.add(BALL, position=IN_A_ROW, velocity=(0, 60, 0))
    kept = np.from_dlpack(world.poses(), device="cpu", copy=True)
    world.step(3)
    world.poses()
    world.add(BALL)
    assert kept[:, :3] == pytest.approx(np.array(IN_A_ROW))


def test_a_tensor_is_copied_if_it_asks(device, torch):
    world = weightless(device)
    world.add(BALL, position=IN_A_ROW)
    copy = torch.from_dlpack(world.poses().__dlpack__(copy=True))
    assert copy.data_ptr() != torch.from_dlpack(world.poses()).data_ptr()
    assert copy.device.type == device
    assert torch.equal(copy, torch.from_dlpack(world.poses()))


def test_a_gpu_tensor_whose_dlpack_cannot_copy_is_accepted():
    class OldTensor:
        """As PyTorch has it before version 2.9."""

        def __dlpack_device__(self):
            return (2, 0)

        def __dlpack__(self, stream=None):
            raise BufferError("It is on a GPU.")

        def detach(self):
            return self

        def cpu(self):
            return np.array(IN_A_ROW)

    world = weightless("cpu")
    world.add(BALL, position=OldTensor())
    assert world.states().position == pytest.approx(np.array(IN_A_ROW))
