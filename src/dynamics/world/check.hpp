// What the solver refuses. Each function throws InputError with the reason.
#pragma once

#include "core/range.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {

/// Within these, nothing that the solver works out leaves the range of single precision.
constexpr double kMinLength = 1e-5, kMaxLength = 1e6;  // m
constexpr double kMinMass = 1e-15, kMaxMass = 1e12;    // kg
constexpr double kMaxSpeed = 1e6;                      // m/s or rad/s
constexpr double kMaxForce = 1e15;                     // N, and likewise for torques and springs

// The ranges that do not depend on a scene's unit of length, and so are those of its keys too.
constexpr ValidRange kRate = between(1, 1e6), kSubsteps = between(1, 256);
constexpr ValidRange kMass = between(kMinMass, kMaxMass), kDensity = above_zero();
constexpr ValidRange kFriction = between(0, 100), kRestitution = between(0, 1), kDamping = between(0, 1e6);
constexpr ValidRange kBreakingLoad = above_zero(kMaxForce);

void check(const Settings& settings);
void check(const Part& part);
void check(const BodyState& state, Motion motion, const Origin& origin);
/// Checks a body, but for its shape.
void check(const Body& body, const Origin& origin);

/// Checks a joint, but for what depends on its bodies.
void check(const Joint& joint, const Origin& origin);
void check(const Drive& drive, JointKind kind, const Origin& origin);
void check(const Push& push, const Origin& origin);
void check_one_each(std::size_t count, std::string_view things, std::size_t wanted);

/// Names the entry of a list in an error, if nothing else says which it is.
template <class Check>
void check_each(std::size_t count, const Origin& origin, Check check_one) {
  for (std::size_t i = 0; i < count; ++i) {
    try {
      check_one(i, origin);
    } catch (const InputError&) {
      if (count > 1 && origin.place.empty()) check_one(i, {"entry " + std::to_string(i) + " of the list"});
      throw;
    }
  }
}

}  // namespace fulgor::dynamics
