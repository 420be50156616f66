#pragma once

#include <vector>

#include "fulgor/optics/aim.hpp"

namespace fulgor::optics {

/// What one face has instead of its object's settings.
struct FaceSettings {
  Origin origin;
  std::string finish;
  std::optional<std::int64_t> children;
  std::optional<Detector> detector;
  std::optional<std::vector<Aim>> aim;  ///< Set but empty: none.
  std::optional<double> min_power;      ///< For the rays that leave it.
};

}  // namespace fulgor::optics
