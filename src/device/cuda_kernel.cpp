#include "device/cuda_kernel.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/format.hpp"
#include "core/system.hpp"
#include "core/words.hpp"
#include "device/compiler.hpp"

namespace fulgor {
namespace {

/// Tools that watch every lane, such as compute-sanitizer, are too slow for a full card. A large block counts as
/// several.
int most_blocks() {
  const auto text = system::environment("FULGOR_MOST_BLOCKS");
  if (!text) return std::numeric_limits<int>::max();
  if (const auto count = number_in<int>(*text); count > 0) return *count;
  throw InputError("", formatted("FULGOR_MOST_BLOCKS is {}", in_quotes(*text)), "Give a count from 1, or unset it");
}

}  // namespace

CudaKernel::CudaKernel(const Queue& queue, Owned<CUmodule> module, const KernelSource& source, int multiprocessors)
    : queue_(queue), module_(std::move(module)), block_lanes_(source.block_lanes) {
  const CudaDriver& cuda = queue.cuda;
  const Current current = queue.enter();
  cuda.check(cuda.get_function(&function_, module_.get(), entry_name(source).c_str()), "load a kernel");
  int blocks = 0;
  cuda.check(cuda.resident_blocks(&blocks, function_, int(block_lanes_), 0), "size a launch");
  const int most = std::max(most_blocks() / int(block_lanes_ / kBlockLanes), 1);
  resident_lanes_ = std::min(blocks * multiprocessors, most) * block_lanes_;
}

void CudaKernel::enqueue(std::uint32_t lanes, const void* arguments, CUstream stream) const {
  const std::uint32_t blocks = (lanes + block_lanes_ - 1) / block_lanes_;
  std::array parameters{const_cast<void*>(arguments)};
  queue_.cuda.check(
      queue_.cuda.launch(function_, blocks, 1, 1, block_lanes_, 1, 1, 0, stream, parameters.data(), nullptr),
      "launch a kernel");
}

std::vector<double> CudaKernel::launch_each(std::uint32_t lanes, std::span<const void* const> arguments) {
  const CudaDriver& cuda = queue_.cuda;
  const Current current = queue_.enter();
  const auto mark = [&](std::size_t i) {
    if (i == marks_.size()) marks_.push_back(queue_.create_event());
    cuda.check(cuda.record_event(marks_[i].get(), queue_.stream.get()), "time a kernel");
  };
  mark(0);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    enqueue(lanes, arguments[i], queue_.stream.get());
    mark(i + 1);
  }
  cuda.check(cuda.wait_for_event(marks_[arguments.size()].get()), "run a kernel");
  std::vector<double> times(arguments.size());
  for (std::size_t i = 0; i < times.size(); ++i) times[i] = queue_.ms_between(marks_[i], marks_[i + 1]);
  return times;
}

}  // namespace fulgor
