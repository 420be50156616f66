// Single rays, followed on the host for pictures.
#pragma once

#include <vector>

#include "fulgor/optics/paths.hpp"
#include "optics/kernel/path_table.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// One branch of each of the first `count` source rays. One that leaves the scene is drawn on for `overshoot`.
std::vector<Polyline> first_rays(const Model& model, int count, double overshoot);

/// Rays that took the path of a row to `detector`, traced again from its example rays. It subtracts the steps that it
/// takes from `steps`. The host rounds differently from a GPU, so now and then such a ray takes another way and is left
/// out.
std::vector<Polyline> rays_of_path(const Model& model, const PathRow& row, int detector, u64& steps);

}  // namespace fulgor::optics
