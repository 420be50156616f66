// Single rays, followed on the host for pictures.
#pragma once

#include <vector>

#include "fulgor/optics/paths.hpp"
#include "optics/model.hpp"

namespace fulgor::optics {

/// One branch of each of the first `count` source rays. One that leaves the scene is drawn on for `overshoot`.
std::vector<Polyline> first_rays(const Model& model, int count, double overshoot);

}  // namespace fulgor::optics
