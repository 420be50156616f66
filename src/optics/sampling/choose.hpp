#pragma once

#include "optics/sampling/draft.hpp"

namespace fulgor::optics {

struct ChosenAllocation {
  Allocation allocation;
  double error;  ///< The relative error of its last trial. Infinite if no light arrived.
};

/// The allocation that will reach an error at the least cost, as far as trials at a small part of the job's own cost
/// can tell. `most_rays` are those of the job. It depends on no timing, unless it is stopped: it is then the best so
/// far.
ChosenAllocation choose_allocation(const Scene& scene, double most_rays, Draft& draft,
                                   const Draft::AfterSlice& after_slice);

}  // namespace fulgor::optics
