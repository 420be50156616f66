// An optics job's part on one of several devices.
#pragma once

#include <filesystem>

#include "job/scheduler/job_spec.hpp"
#include "optics/trace/tracer.hpp"

namespace fulgor::optics {

/// The first worker borrows `own`, the job's tracer, and spoils its tallies. All arguments must outlive the workers.
Assignment assignment_for(const Scene& scene, const Model& model, Tracer& own, const std::filesystem::path& folder);

WorkerMaker workers_for_job(const JobSpec& spec);

/// Adds a worker's parcel to the job's sums.
void add_parcel(std::string_view parcel, TallySnapshot& sums, double& longest_launch_ms);

}  // namespace fulgor::optics
