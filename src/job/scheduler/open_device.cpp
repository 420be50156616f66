#include "job/scheduler/open_device.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "io/stored/disk_cache.hpp"

namespace fulgor {
namespace {

std::unique_ptr<Device> open_cpu(int threads) {
  if (threads == 0) threads = core_count();
  // TBB gives no more threads than there are cores unless it is told to.
  const auto allowance = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                               std::max(threads, core_count()));
  const auto arena = std::make_shared<tbb::task_arena>(threads);
  return make_cpu_device(
      {threads, [allowance, arena](std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
         arena->execute([&] { tbb::parallel_for(0U, count, task, tbb::simple_partitioner()); });
       }});
}

std::unique_ptr<Device> open_gpu(std::optional<int> ordinal) {
  return make_cuda_device(ordinal, std::make_shared<DiskCache>(DiskCache::for_kernels()));
}

int gpu_ordinal(std::string_view name) {
  constexpr std::string_view kPrefix = "cuda:";
  const auto ordinal = name.starts_with(kPrefix) ? number_in<int>(name.substr(kPrefix.size())) : std::nullopt;
  if (ordinal >= 0) return *ordinal;
  throw InputError("", formatted("{} is {}", option("device"), in_quotes(name)),
                   "Use auto, cpu, cuda, cuda:N, cuda:all, or a list such as cuda:0,cuda:1");
}

}  // namespace

int core_count() { return tbb::info::default_concurrency(); }

bool names_several(const std::string& device) { return device == "cuda:all" || device.find(',') != std::string::npos; }

OpenDevice open_device(const RunOptions& options) {
  require_between({}, option("threads"), options.threads, 0, 4096);
  require_between({}, option("gpu-share"), options.gpu_share, 0.001, 1);
  if (options.time_limit) require_positive({}, option("time-limit"), *options.time_limit);
  if (options.checkpoint_seconds)
    require_between({}, option("checkpoint-seconds"), *options.checkpoint_seconds, 0.001, 1e9);
  const std::string asked = "It was asked for.";
  if (options.opened) return {options.opened, asked};
  if (names_several(options.device))
    throw InputError("",
                     formatted("{} is {}, but this runs on one device", option("device"), in_quotes(options.device)),
                     "Name one, as in cuda:0. Only trace and radiance can share their rays among several");
  if (options.device == "cpu") return {open_cpu(options.threads), asked};
  if (options.device == "cuda") return {open_gpu(std::nullopt), asked};
  if (options.device != "auto") return {open_gpu(gpu_ordinal(options.device)), asked};
  try {
    return {open_gpu(std::nullopt), "It is the first GPU that works."};
  } catch (const DeviceError& error) {
    return {open_cpu(options.threads), error.what()};
  }
}

double slice_ms_for(const RunOptions& options, const Device& device) {
  const Watchdog watchdog = device.watchdog();
  const double slice_ms = options.slice_ms.value_or(watchdog.usual_slice_ms());
  if (watchdog.applies && slice_ms > watchdog.longest_slice_ms()) {
    throw InputError(
        "",
        formatted("{} is {:g}, but {} has a watchdog that could reset it", option("slice-ms"), slice_ms, device.name()),
        formatted("Give at most {:g}", watchdog.longest_slice_ms()));
  }
  require_between({}, option("slice-ms"), slice_ms, 0.001, watchdog.longest_slice_ms());
  return slice_ms;
}

}  // namespace fulgor
