// The rigid-body solver's part of the selftest.
#include <cmath>

#include "all_solvers/selftest/selftest.hpp"
#include "core/format.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {
namespace {

/// The device outlives every check.
World world_for_selftest(Device& device, const Vector& gravity, Headroom headroom = Headroom::usual) {
  return World({std::shared_ptr<Device>(), &device}, {.gravity = gravity}, headroom);
}

World world_with_ground(Device& device, const Vector& gravity, Headroom headroom = Headroom::usual) {
  World world = world_for_selftest(device, gravity, headroom);
  world.add({.shape = world.add_shape(box({100, 2, 100})), .motion = Motion::fixed, .state{{0, -1, 0}}});
  return world;
}

/// In n substeps of h, symplectic Euler falls g h^2 n (n + 1) / 2, which is within 1 / n of the parabola.
Verdict check_fall(Device& device) {
  World world = world_for_selftest(device, {0, -10, 0});
  const BodyId ball = world.add({.shape = world.add_shape(sphere(0.5))});
  world.step(60);
  return within(5e-3, -world.state(ball).position[1], 5);
}

/// A ball of three times the mass leaves at half the speed of the one that hit it.
Verdict check_collision(Device& device) {
  World world = world_for_selftest(device, {});
  const ShapeId ball = world.add_shape(sphere(0.5));
  world.add({.shape = ball, .state{.position{-2, 0, 0}, .velocity{4, 0, 0}}, .mass = 1, .restitution = 1});
  const BodyId heavy = world.add({.shape = ball, .mass = 3});
  world.step(30);
  return within(0.01, world.state(heavy).velocity[0], 2);
}

/// A ball that rolls gains 5/7 of the speed of one that slides.
Verdict check_rolling(Device& device) {
  World world = world_with_ground(device, {3.5, -9, 0});
  const BodyId ball = world.add({.shape = world.add_shape(sphere(0.5)), .state{{0, 0.5, 0}}});
  world.step(60);
  return within(0.01, world.state(ball).velocity[0], 2.5);
}

/// Columns of crates, each a little off the one below, which drop and settle.
World settled_crates(Device& device, Headroom headroom) {
  World world = world_with_ground(device, Settings{}.gravity, headroom);
  const ShapeId crate = world.add_shape(box({1, 1, 1}));
  std::vector<Body> crates;
  for (const double x : {0, 2, 4, 6})
    for (const double z : {0, 2, 4, 6})
      for (const double level : {0, 1, 2, 3})
        crates.push_back(
            {.shape = crate, .state{{x + 0.03 * level, 0.6 + 1.1 * level, z}, orientation_of({0, 9 * level, 0})}});
  world.add(crates);
  world.step(60);
  return world;
}

Verdict check_crates_against_cpu(Device& device, Device& cpu) {
  constexpr double kTolerance = 0.01;  // m. Roundings differ, but columns that stand do not amplify them.
  const World world = settled_crates(device, Headroom::usual);
  const std::vector<BodyState> found = world.states(world.bodies());
  const std::vector<BodyState> due = settled_crates(cpu, Headroom::usual).states(world.bodies());
  double squares = 0;
  for (std::size_t i = 0; i < found.size(); ++i)
    for (std::size_t axis = 0; axis < 3; ++axis)
      squares += std::pow(found[i].position.at(axis) - due[i].position.at(axis), 2);
  const double apart = std::sqrt(squares / double(found.size()));
  return {apart <= kTolerance, formatted("{} bodies lie {:.1e} m apart (rms)", found.size(), apart)};
}

}  // namespace

std::vector<Check> checks_of(Device& device, Device& cpu) {
  return {{"dynamics: free fall", [&device] { return check_fall(device); }},
          {"dynamics: elastic impact", [&device] { return check_collision(device); }},
          {"dynamics: rolling ball", [&device] { return check_rolling(device); }},
          {"dynamics: with the CPU", [&device, &cpu] { return check_crates_against_cpu(device, cpu); }},
          {"buffers: replayed steps", [&device] {
             return same_digests(settled_crates(device, Headroom::none).digest(),
                                 settled_crates(device, Headroom::ample).digest());
           }}};
}

}  // namespace fulgor::dynamics
