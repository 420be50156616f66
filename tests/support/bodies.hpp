// Scenes of rigid bodies, for tests and benchmarks. Bodies have a mass of 1 kg unless it is given.
#pragma once

#include "core/kernel/random.hpp"
#include "dynamics/world/vectors.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {

/// Number `k` of body `id`, in [0, 1).
inline double chance(u64 id, u64 k) { return double(mix((16 * id + k + 1) * 0x9E3779B97F4A7C15ULL) >> 40) / 0x1p24; }

inline Point chances(u64 id, u64 k) { return {chance(id, k), chance(id, k + 1), chance(id, k + 2)}; }

inline Quaternion any_orientation(u64 id) {
  const auto [a, b, c] = chances(id, 3);
  const Point first = about_z(std::sqrt(1 - a), b, 0.0);
  const Point second = about_z(std::sqrt(a), c, 0.0);
  return {first.y, first.x, second.y, second.x};
}

inline Body body_at(ShapeId shape, const Vector& position, const Quaternion& orientation = kUnturned) {
  return {.shape = shape, .state{position, orientation}, .mass = 1};
}

inline BodyId add_fixed(World& world, const Part& part, const Vector& position, double friction = 0.5) {
  return world.add({.shape = world.add_shape(part), .motion = Motion::fixed, .state{position}, .friction = friction});
}

/// Its top is at y = 0.
inline BodyId add_floor(World& world, double friction = 0.5, double width = 200) {
  return add_fixed(world, box({width, 2, width}), {0, -1, 0}, friction);
}

inline void add_bin(World& world, double width, double friction = 0.5) {
  add_floor(world, friction, width + 4);
  for (const double side : {-width / 2 - 1, width / 2 + 1}) {
    add_fixed(world, box({2, 200, width + 4}), {side, 100, 0}, friction);
    add_fixed(world, box({width + 4, 200, 2}), {0, 100, side}, friction);
  }
}

/// Copies of `model`, jittered and turned at random, that fill a bin of width `n pitch`.
inline std::vector<Body> bin_filling(const Body& model, int n, int layers, double pitch) {
  std::vector<Body> bodies;
  for (int id = 0; id < n * n * layers; ++id) {
    const int layer = id / (n * n);
    const int row = id / n % n;
    const Point cell{id % n + 0.5 - n / 2.0, layer + 0.5, row + 0.5 - n / 2.0};
    bodies.push_back(model);
    bodies.back().state = {to_vector(cell * pitch + (chances(id, 0) - Point{0.5, 0.5, 0.5}) * 0.2),
                           any_orientation(id)};
  }
  return bodies;
}

inline std::vector<BodyId> add_pile_of_cubes(World& world, int n, int layers) {
  add_bin(world, 2.0 * n);
  return world.add(bin_filling(body_at(world.add_shape(box({1, 1, 1})), {}), n, layers, 2));
}

/// 210 cubes in 20 rows. The last is the top.
inline std::vector<Body> pyramid(ShapeId cube, Point origin) {
  std::vector<Body> bodies;
  for (int row = 0; row < 20; ++row)
    for (int i = 0; i < 20 - row; ++i)
      bodies.push_back(body_at(cube, to_vector(origin + Point{1.05 * (i - (19 - row) / 2.0), 0.5 + row, 0})));
  return bodies;
}

inline double speed_of(const BodyState& state) { return length(to_point(state.velocity)); }
inline double energy_of(const Totals& totals) { return totals.kinetic_energy + totals.potential_energy; }

}  // namespace fulgor::dynamics
