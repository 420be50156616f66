#pragma once

#include <vector>

#include "fulgor/optics/aim.hpp"

namespace fulgor::optics {

/// Whether the light that a face reflects is on its intended path, as at a beam splitter, or is a ghost.
enum class Reflection : std::uint8_t { intended, stray };

/// What one face has instead of its object's settings.
struct FaceSettings {
  Origin origin;
  std::string finish;
  std::optional<std::int64_t> children;
  std::optional<Detector> detector;
  std::optional<std::vector<Aim>> aim;   ///< Set but empty: none.
  std::optional<double> min_power;       ///< For the rays that leave it.
  std::optional<Reflection> reflection;  ///< Unset: as its object says, or else by its finish.
};

}  // namespace fulgor::optics
