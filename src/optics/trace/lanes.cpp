#include "optics/trace/lanes.hpp"

#include <cmath>

#include "optics/kernel/advance.hpp"

#include <utility>

#include "optics/trace/streams/stream.hpp"

namespace fulgor::optics {

u32 deepest_stack(const Model& model) {
  const TraceSettings& trace = model.settings;
  // An aimed child leaves its pending scatter waiting at any order of scatter, but seldom survives the next scatter.
  const u32 aimed = model.features.aims && model.features.scatter ? 16 : 0;
  if (trace.mode == Mode::monte_carlo) return aimed;
  // Rays are left waiting only where the one that is followed has at most half of the power, or has siblings in a
  // pending scatter.
  const double halvings = std::floor(std::log2(1 / model.least_min_power));
  const double by_power = model.features.scatter ? 2 * halvings + double(trace.split_orders) : halvings;
  const auto splits = double(min(trace.max_splits.value_or(trace.max_hits), trace.max_hits));
  return aimed + u32(min(by_power, splits * most_pushes(model.features)));
}

u32 most_stack_levels(const Model& model) { return deepest_stack(model) + most_pushes(model.features) + 1; }

std::size_t LaneShape::bytes() const {
  return count * (sizeof(Quad) * levels * entry_quads + sizeof(LaneState) + (2 + trail_steps) * sizeof(u32) +
                  (has_streams ? sizeof(StreamStack) : 0));
}

Lanes::Lanes(Device& device, LaneShape wanted) : device_(device), shape_(wanted) { take_memory(); }

void Lanes::take_memory() {
  constexpr std::string_view kPurpose = "the ray stacks of the fewest threads";
  const u32 fewest = shape_.fewest;
  for (memory_.reset(); !memory_;) {
    try {
      memory_.emplace(Memory{{device_, stack_quads(), kPurpose, Growth::expected},
                             {device_, shape_.count, kPurpose},
                             {device_, shape_.count, kPurpose},
                             {device_, shape_.count, kPurpose},
                             {device_, std::size_t{shape_.count} * shape_.trail_steps, kPurpose},
                             {device_, shape_.has_streams ? shape_.count * sizeof(StreamStack) : 0, kPurpose}});
    } catch (const OutOfMemory&) {
      if (std::exchange(shape_.has_streams, false)) continue;
      if (shape_.count == fewest) throw;
      shape_.count = max(shape_.count / 2 / fewest, 1U) * fewest;
    }
  }
}

void Lanes::lend_to(Schedule& schedule) const {
  schedule.pool = {memory_->stacks.data(), shape_.entry_quads, shape_.count * shape_.entry_quads, shape_.levels};
  // GPU lanes write side by side, and CPU threads must not.
  schedule.trails = device_.is_gpu() ? Trails{memory_->trails.data(), 1, shape_.count}
                                     : Trails{memory_->trails.data(), kTrailSteps, 1};
  schedule.lanes = memory_->states.data();
  schedule.stream_stacks = memory_->stream_stacks.data();
  schedule.idle_lanes = memory_->idle.data();
  schedule.donor_lanes = memory_->donors.data();
  schedule.lane_count = shape_.count;
}

bool Lanes::deepen() {
  shape_.levels *= 2;
  try {
    memory_->stacks.grow(stack_quads());
    return true;
  } catch (const OutOfMemory&) {
    take_memory();
    return false;
  }
}

}  // namespace fulgor::optics
