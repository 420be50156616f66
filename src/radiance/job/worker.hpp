// A radiance job's part on one of several devices.
#pragma once

#include "job/scheduler/job_spec.hpp"
#include "radiance/job/job.hpp"

namespace fulgor::radiance {

/// The workers of this process fill the state's records themselves. The first, before it is ready, sets the state's
/// findings and the `compile` and `tables` of `setup`. All arguments must outlive the workers.
Assignment assignment_for(const Model& model, JobState& state, const JobOptions& options, Seconds& setup);

WorkerMaker workers_for_job(const JobSpec& spec);

/// Puts what a worker of another process has given for these bundles into the state's records.
void add_output(const Model& model, BundleRange bundles, std::string_view output, JobState& state);

/// Adds a worker's counts to the state's.
void add_parcel(const Model& model, std::string_view parcel, JobState& state);

}  // namespace fulgor::radiance
