#pragma once

#include "fulgor/optics/result.hpp"
#include "optics/trace/model.hpp"
#include "optics/trace/tally_store.hpp"

namespace fulgor::optics {

/// The exact tallies of these source rays, in watts and with their errors. It leaves out the device and the times.
Result collect_result(const Model& model, TallyStore& tallies, RayRange rays);
/// The same result, for a caller that has downloaded the path table already.
Result collect_result(const Model& model, TallyStore& tallies, RayRange rays, const PathSnapshot& paths);

/// A detector's power, or its region's if it has one.
Estimate light_of_interest(const Model& model, const DetectorLayout& detector, TallyStore& tallies, RayRange rays);

/// How many source rays' worth of power the ledger has accounted for so far.
double accounted_rays(const TallyStore& tallies);

}  // namespace fulgor::optics
