#include "all_solvers/remote_workers.hpp"

#include <future>

#include "optics/job/worker.hpp"
#include "radiance/job/worker.hpp"

namespace fulgor {

WorkerMaker briefed_workers(std::string briefing) {
  const auto workers_for = [](const std::string& packed) {
    const Briefing job = unpacked_briefing(packed);
    return job.command == "trace" ? optics::briefed_workers(job) : radiance::briefed_workers(job);
  };
  return [maker = std::async(std::launch::deferred, workers_for, std::move(briefing)).share()](const Workplace& place) {
    return maker.get()(place);
  };
}

}  // namespace fulgor
