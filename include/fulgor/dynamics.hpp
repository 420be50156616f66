// Rigid bodies as a job: read a scene, run it, save the result. To drive a world step by step, see dynamics/world.hpp.
// Every function throws InputError for bad input, and DeviceError if the device fails. One that runs a job and then
// cannot save it throws a SaveError, which holds the result.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/dynamics/result.hpp"
#include "fulgor/dynamics/scene.hpp"
#include "fulgor/fields.hpp"
#include "fulgor/result_folder.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor::dynamics {

/// Reads a scene file. Each override is "KEY=VALUE", as for `--set`.
Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// Writes a scene file with every default filled in, and its meshes beside it.
void save_scene(const Scene& scene, const std::filesystem::path& file);

/// Reads a URDF file, and appends its bodies and joints to `scene`, whose units and gravity must be set already.
void add_model(Scene& scene, const SceneModel& model);

/// Runs without writing a file. What the scene records goes to `sink` in stretches, or else is dropped.
Result simulate(const Scene& scene, const RunOptions& options = {}, const HistorySink& sink = {});

/// Runs with checkpoints in `folder`, and saves summary.json, result.h5 and report.html there.
/// Afterwards `sink` is given all that the job has recorded.
Result simulate_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options = {},
                     const Animations& animations = {}, const HistorySink& sink = {});

/// Finishes the job in `folder`. With a `duration`, that takes the place of its scene's.
Result resume(const std::filesystem::path& folder, const RunOptions& options = {}, std::optional<double> duration = {});

/// The same, with the last two arguments of simulate_into. The only key that `overrides` may set is world.duration.
Result resume(const std::filesystem::path& folder, const RunOptions& options, const std::vector<std::string>& overrides,
              const Animations& animations, const HistorySink& sink = {});

/// What the command prints, without and with `--json`.
std::string summary_text(const Result& result);
std::string summary_json(const Result& result);

/// `history` is all that the job has recorded, or else empty.
FieldTable fields_of(const Result& result, const History& history);
/// What a World gives.
FieldTable fields_of(const std::vector<BodyState>& states);
FieldTable fields_of(const JointState& state);
FieldTable fields_of(const Totals& totals);

}  // namespace fulgor::dynamics
