// The keys of the world and of the record, and the tables of a whole dynamics scene.
#pragma once

#include "dynamics/scene/keys/joint.hpp"

namespace fulgor::dynamics {

constexpr std::int64_t kMaxSteps = std::int64_t(1) << 40;

inline Words words_of(Recorded /*any*/) { return {"all", "named", "none"}; }

void describe(auto& table, SceneWorld& world) {
  table.title("Settings", "The `[world]` of a scene file: its duration and its steps.");
  table.rare("gravity", world.gravity, {"The acceleration of gravity, in units per s²", {}, "9.81 m/s² along -y"});
  table.optional("rate", world.rate, {"The number of steps in a second", kRate});
  table.optional("substeps", world.substeps,
                 {"The number of substeps in a step. Contacts sag as 1 / (`rate` × `substeps`)², so small bodies and "
                  "tall stacks need more",
                  kSubsteps});
  table.optional("sleep", world.sleep, {"Whether bodies that lie still go unsolved until something disturbs them"});
  table.required("duration", world.duration,
                 {"The simulated time in seconds. It is rounded to whole steps, with a note. 0 checks the scene and "
                  "saves its first state"});
}

void describe(auto& table, Recording& record) {
  table.title("Record", "What a simulation keeps. It never changes the motion.");
  table.not_both("bodies", "names");
  if (record.names.empty())
    table.optional("bodies", record.bodies,
                   {R"(The bodies in a frame. `"named"` means the bodies and fills that have a name)"});
  table.rare("names", record.names, {"A list of bodies, fills and models, in place of `bodies`"});
  if (table.has("names") && record.names.empty())
    throw InputError(record.origin.of("names"), "names is []", R"(Name a body or a fill, or write bodies = "none")");
  table.rare(
      "every", record.every,
      {"The number of steps between frames. A body takes 52 bytes of each frame", between(1, kMaxSteps), "as below"});
  table.rare("energy_every", record.energy_every,
             {"The number of steps between sums of energy and momentum", between(1, kMaxSteps),
              "up to 10 sums a second, and at least one step for each 5000 bodies"});
}

/// For the range checker. Joints are checked as they are planned, since a live world adds them one by one.
void describe(auto& table, Scene& scene) {
  table.required("world", scene.world);
  table.optional("record", scene.record);
  table.optional("body", scene.bodies);
  table.optional("fill", scene.fills);
}

}  // namespace fulgor::dynamics
