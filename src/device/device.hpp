// The one interface behind which the CPU and CUDA back ends stand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/kernel/lane.hpp"
#include "device/probe.hpp"
#include "fulgor/error.hpp"
#include "fulgor/machine.hpp"

namespace fulgor {

class OutOfMemory : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// The GPU was reset, or may have been, because a launch took too long. This process can use it no more.
class WatchdogReset : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// A kernel is a type with `Arguments` and `static void run(const Arguments&, u32 lane)`. This names one for each
/// back end: as text that NVRTC specialises, and as code that the host compiler has already built.
struct KernelSource {
  std::string header;        ///< The kernel header that defines the type.
  std::string type;          ///< Its full name, with template arguments.
  std::string declarations;  ///< The declarations that those template arguments need.
  void (*run_on_host)(const void* arguments, std::uint32_t first_lane, std::uint32_t end_lane) = nullptr;
  int least_blocks = 0;  ///< If set, registers are rationed so that a multiprocessor holds this many blocks of lanes.
  std::string definitions;  ///< Macros that the header is compiled with.
  std::uint32_t block_lanes = kBlockLanes;
};

/// The host side of the kernel type `Body`, for a KernelSource.
template <class Body>
void run_lanes(const void* arguments, std::uint32_t first_lane, std::uint32_t end_lane) {
  for (std::uint32_t lane = first_lane; lane < end_lane; ++lane)
    Body::run(*static_cast<const Body::Arguments*>(arguments), lane);
}

class Kernel {
 public:
  virtual ~Kernel() = default;

  /// How many lanes run at the same time.
  [[nodiscard]] virtual std::uint32_t resident_lanes() const = 0;

  /// Runs the kernel once for each of `arguments`, in order, and waits for the last. Returns the time of each in ms.
  /// A GPU rounds `lanes` up to whole blocks, so a kernel checks its lane number unless `lanes` is a multiple of one.
  virtual std::vector<double> launch_each(std::uint32_t lanes, std::span<const void* const> arguments) = 0;

  double launch(std::uint32_t lanes, const void* arguments) { return launch_each(lanes, {&arguments, 1})[0]; }
};

struct Allocation {
  std::size_t bytes;
  bool is_zeroed = true;
  bool may_grow = false;  ///< Reserve the addresses after the memory, for `extend`.
};

class Replayer;

class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual bool is_gpu() const = 0;
  /// The N of "cuda:N".
  [[nodiscard]] virtual std::optional<int> ordinal() const { return {}; }
  [[nodiscard]] virtual Watchdog watchdog() const = 0;

  /// Compiles the kernel if need be. It must not outlive the device.
  virtual std::unique_ptr<Kernel> load(const KernelSource& source) = 0;

  /// Compiles these kernels in parallel, so that loading them takes no time.
  virtual void prepare(std::span<const KernelSource> /*sources*/) {}

  /// Makes a replayer, each of whose replays downloads the `bytes` at `report`. It must not outlive the device.
  virtual std::unique_ptr<Replayer> make_replayer(const void* report, std::size_t bytes) = 0;

  /// Returns null if there is not enough memory. Use Buffer rather than these raw calls.
  virtual void* allocate(Allocation request) = 0;
  /// Lengthens memory where it lies, if it can. The new part has any content.
  virtual bool extend(void* /*memory*/, std::size_t /*bytes*/) { return false; }
  virtual void release(void* memory) noexcept = 0;
  [[nodiscard]] virtual std::size_t available_bytes() const = 0;
  virtual void clear(void* memory, std::size_t bytes) = 0;
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  /// A download that one other thread may make while kernels run, from memory that they do not touch.
  virtual void download_meanwhile(void* to, const void* from, std::size_t bytes) { download(to, from, bytes); }
  /// Pins host memory while the result lives, so that transfers to it are faster.
  virtual std::shared_ptr<void> lock_pages(std::span<std::byte> /*memory*/) { return nullptr; }
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
};

std::unique_ptr<Device> make_cpu_device(ParallelFor parallel_for);

/// Opens the GPU `ordinal`, or else the first that works. With no `store`, it caches no kernels. Throws DeviceError
/// with the reason and the cure.
std::unique_ptr<Device> make_cuda_device(std::optional<int> ordinal, const std::shared_ptr<KernelStore>& store,
                                         void* stream = nullptr);

}  // namespace fulgor
