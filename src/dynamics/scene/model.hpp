// What a dynamics scene comes to, short of its bodies: their numbers and names, the steps, and what is recorded.
#pragma once

#include "dynamics/scene/layers.hpp"
#include "fulgor/dynamics/result.hpp"
#include "fulgor/dynamics/scene.hpp"

namespace fulgor::dynamics {

struct PlannedJoint {
  std::string name;
  Joint joint;
  double unit = 1;   ///< Of the scene's coordinate, in radians or metres.
  double start = 0;  ///< The scene's coordinate where the solver's is 0.
};

struct Model {
  LengthUnit units = LengthUnit::m;
  double metres = 1;  ///< In one of them.
  Settings settings;  ///< In metres.
  double duration = 0;
  std::uint64_t steps = 0;
  BodyCounts counts;
  std::map<std::string, NamedBody> bodies;
  std::map<std::string, BodyRange> fills;
  Layers layers;
  std::vector<PlannedJoint> joints;
  RecordPlan record;
};

/// Throws InputError if it has keys that do not go together.
void check_keys(const SceneBody& entry);

/// It takes no time for each copy of a fill that is not recorded. Throws InputError.
Model make_model(const Scene& scene);

/// The same for a world that a program steps itself. It may have no bodies yet, and records nothing.
Model make_world_model(const Scene& scene, const std::vector<std::string>& spare_layers = {});

/// `scene`, with the defaults that depend on it filled in, so that they hold if its duration is changed.
Scene resolved(Scene scene, const Model& model);

/// Runs `check`, which is given metres, and says so in its InputError if the scene has other units.
void checked_in_metres(LengthUnit units, const std::function<void()>& check);

inline Vector times(const Vector& vector, double factor) {
  return {vector[0] * factor, vector[1] * factor, vector[2] * factor};
}

}  // namespace fulgor::dynamics
