// The host side of EachItem: it launches slice after slice until the items are done.
#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "core/stopwatch.hpp"
#include "device/buffer.hpp"
#include "device/kernel/each_item.hpp"

namespace fulgor {

/// The most items of one run, which leaves room for the lanes to count past them.
constexpr u64 kMaxItems = 1U << 31;

/// A run was told to stop, and has left its work unfinished.
struct Stopped {};

/// The source of the kernel EachItem<Work>. `work` names the type `Work` to NVRTC.
template <class Work>
KernelSource item_kernel(const std::string& header, const std::string& work, const std::string& declarations = "") {
  return {header, "fulgor::EachItem<" + work + ">", "#include \"device/kernel/each_item.hpp\"\n" + declarations,
          run_lanes<EachItem<Work>>};
}

class ItemRunner {
 public:
  /// `after_launch` is told the time of each launch in ms, and says whether there may be another.
  ItemRunner(Device& device, double slice_ms, std::function<bool(double)> after_launch = {})
      : device(device),
        slice_ns_(u64(slice_ms * 1e6)),
        after_launch_(std::move(after_launch)),
        progress_(device, 1, "counters") {}

  /// Loads a kernel, or returns it if it is loaded already.
  Kernel& load(const KernelSource& source) {
    std::unique_ptr<Kernel>& kernel = kernels_[source.type + source.declarations];
    if (!kernel) {
      const Stopwatch watch;
      kernel = device.load(source);
      compile_seconds += watch.seconds();
    }
    return *kernel;
  }

  /// The lanes that `count` items run on are numbered below this.
  [[nodiscard]] static u32 lanes_for(const Kernel& kernel, u64 count) {
    return u32(std::min<u64>(kernel.resident_lanes(), (count + kBlockLanes - 1) / kBlockLanes * kBlockLanes));
  }

  /// Runs `work` on `count` items, with at most `lanes` lanes. `kernel` must be that of `Work`. Throws Stopped.
  template <class Work>
  void run(Kernel& kernel, const Work& work, u64 count, u32 lanes = ~0U) {
    lanes = std::min(lanes, lanes_for(kernel, count));
    const u32 handful = device.is_gpu() ? 32 : u32(std::clamp<u64>(count / 256 / std::max(lanes, 1U), 1, 32));
    const typename EachItem<Work>::Arguments arguments{work, progress_.data(), slice_ns_, u32(count), handful};
    for (ItemProgress progress; progress.next < count; progress.start_ns = 0) {
      if (!may_go_on_) throw Stopped{};
      progress_.upload({&progress, 1});
      const double ms = kernel.launch(lanes, &arguments);
      progress_.download({&progress, 1});
      longest_launch_ms = std::max(longest_launch_ms, ms);
      may_go_on_ = !after_launch_ || after_launch_(ms);
    }
  }

  Device& device;
  double compile_seconds = 0;
  double longest_launch_ms = 0;

 private:
  u64 slice_ns_;
  std::function<bool(double)> after_launch_;
  bool may_go_on_ = true;
  Buffer<ItemProgress> progress_;
  std::map<std::string, std::unique_ptr<Kernel>> kernels_;
};

}  // namespace fulgor
