// What the jobs of all solvers have in common.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace fulgor {

enum class Precision : std::uint8_t {
  float32,
  float64,
  automatic,  ///< Optics: single, or double if the scene has details that single cannot resolve.
};

/// The names of a saved result's files, by detector or sensor. Under the empty name are those of the whole job.
using ResultFiles = std::map<std::string, std::vector<std::string>>;

/// What a command prints: for people, and with --json for scripts.
struct Report {
  std::string text, json;
};

struct Seconds {
  double compile = 0;
  double solve = 0;   ///< From the first launch until the result is on the host.
  double total = 0;   ///< Of a result that was saved, with the saving.
  double draft = 0;   ///< Optics: the part of `solve` that allocate = "auto" took to choose, in this call.
  double tables = 0;  ///< Radiance: making cross-sections and groups, which is not part of `solve`.
};

enum class Ending : std::uint8_t {
  finished,      ///< All its rays were traced.
  target_error,  ///< It was precise enough before that.
  time_limit,
  interrupted,
};

}  // namespace fulgor
