// The recorded trajectory of a simulation as a glTF animation. See docs/dynamics/video.md.
#pragma once

#include "dynamics/io/results/report.hpp"

namespace fulgor::dynamics {

/// Bodies that have one shape: a body of the scene, or the copies of a fill.
struct ShownBodies {
  std::string name;
  std::vector<Part> parts;  ///< In metres.
  BodyRange range;
  Motion motion = Motion::dynamic;
};

/// Throws InputError if a job of that many steps records too much for a glTF file, or nothing.
void check_fits_gltf(const RecordPlan& record, std::uint64_t steps);

/// `shown` are all the bodies, in order. Throws std::exception.
void write_gltf(const Result& result, const HistorySource& history, const std::vector<ShownBodies>& shown,
                const Vector& gravity, const std::filesystem::path& file);

}  // namespace fulgor::dynamics
