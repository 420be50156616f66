#include "optics/trace/plan.hpp"

#include "optics/trace/tracer.hpp"

namespace fulgor::optics {

Plan make_plan(const Model& model, Device& device) {
  const WalkKernel walk = walk_kernel(model);
  const LaneShape first =
      wanted_lanes(device, *device.load(walk.source), walk, min(Slicing{}.stack_levels, most_stack_levels(model)));
  LaneShape most = first;
  while (most.levels < most_stack_levels(model)) most.levels *= 2;
  LaneShape least = most;
  least.count = least.fewest;
  least.has_streams = false;
  return {.device = device.name(),
          .slice_ms = device.watchdog().usual_slice_ms(),
          .threads = first.threads(),
          .deepest_stack = deepest_stack(model),
          .entry_bytes = sizeof(Quad) * first.entry_quads,
          .fixed_bytes = sizeof(Quad) * (model.block.size() + model.bulk.size() + model.tuning.size()) + sizeof(u64) +
                         kMaxQueuedSlices * sizeof(SliceControl) + TallyStore::bytes_for(model, device.is_gpu()),
          .first_stack_bytes = first.bytes(),
          .most_stack_bytes = most.bytes(),
          .least_stack_bytes = least.bytes(),
          .available_bytes = device.available_bytes()};
}

}  // namespace fulgor::optics
