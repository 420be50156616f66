// The path table of a result, from the exact one.
#pragma once

#include <span>

#include "fulgor/optics/result.hpp"
#include "optics/trace/path_store.hpp"

namespace fulgor::optics {

/// A power and its standard error, from the batch sums of these source rays. `watts` is the power of one ray.
Estimate estimate_of(std::span<const Tally> batches, RayRange rays, double watts);

/// For each detector its rows, strongest first.
std::vector<std::vector<const PathRow*>> ranked_rows(const Model& model, const PathSnapshot& snapshot);

/// The table of each detector.
std::vector<PathTable> path_tables(const Model& model, const PathSnapshot& snapshot, RayRange rays);

/// Gives the strongest paths of a result's tables their rays. It takes a bounded time.
void add_path_rays(const Model& model, const PathSnapshot& snapshot, Result& result);

}  // namespace fulgor::optics
