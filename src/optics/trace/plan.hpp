// What a scene will need of a device, found without tracing it.
#pragma once

#include <cstddef>
#include <string>

#include "device/device.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

struct Plan {
  std::string device;
  double slice_ms;
  u32 threads;
  u32 deepest_stack;  ///< The most stack entries that any ray tree of the scene can need.
  std::size_t entry_bytes;
  std::size_t fixed_bytes;        ///< The scene's tables and the tallies.
  std::size_t first_stack_bytes;  ///< The stacks of all threads, at the start.
  std::size_t most_stack_bytes;   ///< The stacks of all threads, if they grow to the deepest.
  std::size_t least_stack_bytes;  ///< The stacks of the fewest threads that can run, at the deepest.
  std::size_t available_bytes;
};

/// Plans a trace. It compiles the scene's kernel, since that decides the number of threads.
Plan make_plan(const Model& model, Device& device);

}  // namespace fulgor::optics
