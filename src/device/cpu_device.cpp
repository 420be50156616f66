// The CPU back end: lanes are tasks of the caller's job system.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <numeric>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/stopwatch.hpp"
#include "core/system.hpp"
#include "device/replayer.hpp"

namespace fulgor {
namespace {

class CpuKernel final : public Kernel {
 public:
  CpuKernel(const ParallelFor& parallel_for, const KernelSource& source)
      : parallel_for_(parallel_for), run_(source.run_on_host) {}

  [[nodiscard]] std::uint32_t resident_lanes() const override { return parallel_for_.threads; }

  std::vector<double> launch_each(std::uint32_t lanes, std::span<const void* const> arguments) override {
    const std::uint64_t tasks = std::min(lanes, 8 * resident_lanes());
    std::vector<double> times;
    for (const void* these : arguments) {
      const Stopwatch watch;
      parallel_for_.run(tasks,
                        [&](std::uint64_t task) { run_(these, lanes * task / tasks, lanes * (task + 1) / tasks); });
      times.push_back(watch.seconds() * 1e3);
    }
    return times;
  }

 private:
  const ParallelFor& parallel_for_;
  decltype(KernelSource::run_on_host) run_;
};

/// Replays launches on the CPU. A replay has ended by the time that `start` returns.
class CpuReplayer final : public Replayer {
 public:
  CpuReplayer(const ParallelFor& parallel_for, std::span<const std::byte> report)
      : parallel_for_(parallel_for), report_(report) {}

  void record(Launches launches) override { launches_ = std::move(launches); }

  std::vector<double> run_now(const Launches& launches) override {
    std::vector<double> times;
    for (const Launch& launch : launches) {
      const Stopwatch watch;
      run(launch);
      times.push_back(watch.seconds() * 1e3);
    }
    return times;
  }

  void start() override {
    const Stopwatch watch;
    for (const Launch& launch : launches_) run(launch);
    finished_.push_back({{report_.begin(), report_.end()}, watch.seconds() * 1e3});
  }

  void start_part(std::size_t first, std::size_t end) override {
    std::vector<double> times =
        run_now({launches_.begin() + std::ptrdiff_t(first), launches_.begin() + std::ptrdiff_t(end)});
    finished_.push_back({{report_.begin(), report_.end()}, std::reduce(times.begin(), times.end()), std::move(times)});
  }

  bool has_finished() override { return true; }

  double finish(void* report) override {
    const Finished oldest = std::move(finished_.front());
    finished_.pop_front();
    std::memcpy(report, oldest.report.data(), oldest.report.size());
    launch_times = oldest.times;
    return oldest.ms;
  }

 private:
  struct Finished {
    std::vector<std::byte> report;
    double ms;
    std::vector<double> times;
  };

  void run(const Launch& launch) const {
    constexpr u32 kMinItemsOfTask = 128;
    const u32 tasks = parallel_for_.threads == 1
                          ? 1
                          : std::min({*launch.count / kMinItemsOfTask, 8 * u32(parallel_for_.threads), kHostLanes});
    const auto run_lanes = launch.source.run_on_host;
    if (tasks <= 1) {
      run_lanes(launch.arguments.data(), 0, kHostLanes);
      return;
    }
    parallel_for_.run(tasks, [&](u32 task) {
      run_lanes(launch.arguments.data(), kHostLanes * task / tasks, kHostLanes * (task + 1) / tasks);
    });
  }

  const ParallelFor& parallel_for_;
  std::span<const std::byte> report_;
  Launches launches_;
  std::deque<Finished> finished_;
};

class CpuDevice final : public Device {
 public:
  explicit CpuDevice(ParallelFor parallel_for) : parallel_for_(std::move(parallel_for)) {}

  [[nodiscard]] std::string name() const override {
    return formatted("cpu ({} thread{})", parallel_for_.threads, parallel_for_.threads == 1 ? "" : "s");
  }
  [[nodiscard]] bool is_gpu() const override { return false; }
  [[nodiscard]] Watchdog watchdog() const override { return {}; }

  std::unique_ptr<Kernel> load(const KernelSource& source) override {
    return std::make_unique<CpuKernel>(parallel_for_, source);
  }

  std::unique_ptr<Replayer> make_replayer(const void* report, std::size_t bytes) override {
    return std::make_unique<CpuReplayer>(parallel_for_, std::span(static_cast<const std::byte*>(report), bytes));
  }

  // calloc, because the pages of a large block cost nothing until they are written.
  void* allocate(Allocation request) override {
    if (request.bytes > available_bytes()) return nullptr;
    return request.is_zeroed ? std::calloc(request.bytes, 1) : system::allocate_dense(request.bytes);
  }
  void release(void* memory) noexcept override { std::free(memory); }
  [[nodiscard]] std::size_t available_bytes() const override { return system::physical_memory_bytes(); }
  void clear(void* memory, std::size_t bytes) override { std::memset(memory, 0, bytes); }
  void upload(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }
  void download(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }

 private:
  ParallelFor parallel_for_;
};

}  // namespace

std::unique_ptr<Device> make_cpu_device(ParallelFor parallel_for) {
  return std::make_unique<CpuDevice>(std::move(parallel_for));
}

std::shared_ptr<Device> cpu_device(ParallelFor parallel_for) {
  if (!parallel_for.run) {
    parallel_for = {1, [](std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
                      for (std::uint32_t i = 0; i < count; ++i) task(i);
                    }};
  }
  require_count({}, "threads", parallel_for.threads, 1, 4096);
  return make_cpu_device(std::move(parallel_for));
}

}  // namespace fulgor
