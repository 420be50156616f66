// The workers of a process that joins a job of any solver.
#pragma once

#include "job/scheduler/job_spec.hpp"

namespace fulgor {

/// For a packed Briefing. The first worker builds the model for all, so that a fault in it is a worker's failure.
WorkerMaker briefed_workers(std::string briefing);

}  // namespace fulgor
