// The optics kernels, named for a device.
#pragma once

#include "device/device.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

struct WalkKernel {
  KernelSource source;
  u32 entry_quads;  ///< The size of a stack entry.
  u32 trail_steps;
  u32 lanes_per_cpu_thread;
  bool has_streams;  ///< On a CPU, it traces streams of rays.
};

/// The tracing kernel, specialised by the model's precision, kind of light and features, and by none of its numbers.
/// A CPU takes the widest packets that it has, up to `widest_packet` rays.
WalkKernel walk_kernel(const Model& model, u32 widest_packet = 16);

KernelSource share_kernel();
KernelSource resolve_pixels_kernel();
KernelSource sum_batches_kernel();
KernelSource gather_paths_kernel();
KernelSource drop_paths_kernel();

}  // namespace fulgor::optics
