// Single rays, followed on the host for pictures.
#pragma once

#include <vector>

#include "fulgor/optics/paths.hpp"
#include "optics/kernel/path_table.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// One branch of each of the first `count` source rays. One that leaves the scene is drawn on for `overshoot`.
std::vector<Polyline> first_rays(const Model& model, int count, double overshoot);

/// Rays that took the path of a row to `detector`, found again from its witnesses. It takes what it uses off `steps`.
/// The host rounds otherwise than a GPU, so now and then a witness takes another way and is left out.
std::vector<Polyline> rays_of_path(const Model& model, const PathRow& row, int detector, u64& steps);

}  // namespace fulgor::optics
