// The events of the path that each lane is on. A tree is walked depth first, so a ray that has waited on the stack
// finds the start of its own path still there.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor::optics {

/// Step 0 is the source, and step i the i-th event. Later events are not kept.
constexpr u32 kTrailSteps = 256;

struct Trails {
  u32* words;
  u32 lane_stride, step_stride;

  HOST_DEVICE u32& at(u32 lane, u32 step) const { return words[lane * lane_stride + step * step_stride]; }
};

}  // namespace fulgor::optics
