// The optics kernels, named for a device.
#pragma once

#include "device/device.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

struct WalkKernel {
  KernelSource source;
  u32 entry_quads;  ///< The size of a stack entry.
  u32 trail_steps;
};

/// The tracing kernel, specialised by the model's precision, kind of light and features, and by none of its numbers.
WalkKernel walk_kernel(const Model& model);

KernelSource share_kernel();
KernelSource resolve_pixels_kernel();
KernelSource sum_batches_kernel();

}  // namespace fulgor::optics
