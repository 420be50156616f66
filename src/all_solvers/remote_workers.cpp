#include "all_solvers/remote_workers.hpp"

#include <future>

#include "optics/job/worker.hpp"
#include "radiance/job/worker.hpp"

namespace fulgor {

WorkerMaker workers_for_job(std::string spec) {
  const auto workers_for = [](const std::string& packed) {
    const JobSpec job = unpacked_job_spec(packed);
    return job.command == "trace" ? optics::workers_for_job(job) : radiance::workers_for_job(job);
  };
  return [maker = std::async(std::launch::deferred, workers_for, std::move(spec)).share()](const Workplace& place) {
    return maker.get()(place);
  };
}

}  // namespace fulgor
