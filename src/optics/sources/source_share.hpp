#pragma once

#include <string>
#include <vector>

#include "core/kernel/lookup.hpp"
#include "geometry/box.hpp"

namespace fulgor::optics {

/// A source's part of the power and of the rays, and what bounds where its light goes.
struct SourceShare {
  std::string name;
  double watts;
  double of_rays = 0;
  std::size_t stored_rays = 0;  ///< The number of rays in its ray file.
  double area = 0;
  Box bounds;
  double half_angle = 0;       ///< The half angle of the cone that it emits into, in degrees.
  std::vector<Range> targets;  ///< The labels that it is aimed at.
};

}  // namespace fulgor::optics
