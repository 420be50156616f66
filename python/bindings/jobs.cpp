#include "jobs.hpp"

#include <mutex>

#include "fulgor/devices.hpp"
#include "parts.hpp"

namespace fulgor::python {
namespace {

struct IdleGpus {
  std::mutex mutex;
  std::multimap<std::string, std::shared_ptr<Device>> by_name;
};

/// It is never destroyed, since the driver may be gone by the time that it would be.
IdleGpus& idle_gpus() {
  static auto* const gpus = new IdleGpus;
  return *gpus;
}

std::shared_ptr<Device> take_idle(const std::string& name) {
  const std::scoped_lock lock(idle_gpus().mutex);
  const auto idle = idle_gpus().by_name.extract(name);
  return idle ? idle.mapped() : nullptr;
}

}  // namespace

Loan::Loan(RunOptions& options) : options_(options) {
  options.opened = take_idle(options.device);
  // If it is the CPU after all, the job opens it again, and so can say why there is no GPU.
  if (!options.opened) options.opened = open_gpu(options);
}

Loan::~Loan() { options_.opened = nullptr; }

void Loan::keep_open() {
  const std::scoped_lock lock(idle_gpus().mutex);
  if (options_.opened) idle_gpus().by_name.emplace(options_.device, options_.opened);
}

void bind_jobs(nb::module_& module) {
  nb::class_<Job>(module, "Job")
      .def(
          "__init__",
          [](Job* job, const std::string& device, int threads, std::optional<double> slice_ms, double gpu_share,
             std::pair<int, int> shard, std::optional<double> time_limit, std::optional<double> checkpoint_seconds) {
            new (job) Job{
                {device, threads, slice_ms, gpu_share, {shard.first, shard.second}, time_limit, checkpoint_seconds}};
          },
          nb::arg("device"), nb::arg("threads"), nb::arg("slice_ms").none(), nb::arg("gpu_share"), nb::arg("shard"),
          nb::arg("time_limit").none(), nb::arg("checkpoint_seconds").none())
      .def_prop_ro("share_done", [](const Job& job) { return job.share_done.load(); })
      .def("stop", [](Job& job) { job.must_stop = true; });
  module.def("close_devices", [] {
    const std::scoped_lock lock(idle_gpus().mutex);
    idle_gpus().by_name.clear();
  });
  module.def("devices", [] { return describe_machine().json; }, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace fulgor::python
