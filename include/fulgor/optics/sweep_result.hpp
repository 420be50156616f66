// What a sweep asks for, and what it gives.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/optics/result.hpp"

namespace fulgor::optics {

constexpr int kMostSweepSteps = 1000;

/// `steps` equally spaced values of a scene key, with both ends among them.
struct Sweep {
  std::string key;  ///< As for `--set`.
  double from = 0, to = 0;
  std::int64_t steps = 0;
};

/// With one standard error.
struct Ratio {
  double value = 0;
  double error = 0;
};

struct SweptDetector : Estimate {
  Ratio of_emitted;
  /// Its mean irradiance over the source's. Only for a detector on a face, and if the only source is a beam or a sun.
  std::optional<Ratio> transmittance;
};

struct SweepStep {
  double value = 0;
  std::string folder;  ///< Within the sweep's.
  Ending ending = Ending::finished;
  std::uint64_t rays = 0;
  std::string digest;
  int kernel = 1;  ///< Steps with one number share a kernel.
  double emitted = 0;
  std::map<std::string, SweptDetector> detectors;
  Seconds seconds;
};

struct SweepResult {
  Sweep sweep;
  Ending ending = Ending::finished;
  std::string device, device_choice;
  std::string digest;            ///< A hash of the steps' digests.
  std::vector<SweepStep> steps;  ///< Those that came to an end.
  double longest_launch_ms = 0;
  Seconds seconds;
  std::vector<std::string> warnings;  ///< What calls for action.
  std::vector<std::string> notes;     ///< What was assumed.
  ResultFiles files;                  ///< Empty until it is saved.
};

}  // namespace fulgor::optics
