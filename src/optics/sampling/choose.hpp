#pragma once

#include "optics/sampling/draft.hpp"

namespace fulgor::optics {

/// The allocation that will reach an error at the least cost, as far as trials at a small part of the job's own cost
/// can tell. `most_rays` are those of the job. It depends on no timing. Unset if it was stopped.
std::optional<Allocation> choose_allocation(const Scene& scene, double most_rays, Draft& draft,
                                            const Draft::AfterSlice& after_slice);

}  // namespace fulgor::optics
