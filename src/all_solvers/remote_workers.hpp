// The workers of a process that joins a job of any solver.
#pragma once

#include "job/scheduler/job_spec.hpp"

namespace fulgor {

/// For a packed JobSpec. The first worker builds the model for all, so that a fault in it is a worker's failure.
WorkerMaker workers_for_job(std::string spec);

}  // namespace fulgor
