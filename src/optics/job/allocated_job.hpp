#pragma once

#include "optics/job/job.hpp"

namespace fulgor::optics {

/// As run_job, for allocate = "auto": lets a draft choose the sampling, writes that into the scene of `state`, and goes
/// on from there. The draft runs on `device` alone.
Result run_allocated(Model model, Checkpoint& state, Device& device, Slicing slicing, RunOptions options,
                     const std::function<void(const Checkpoint&)>& keep, const Sharing& sharing);

}  // namespace fulgor::optics
