// The memory of the lanes that walk ray trees. Where memory is short, there are fewer of them.
#pragma once

#include <optional>

#include "device/buffer.hpp"
#include "optics/kernel/schedule.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// The most rays that can ever wait on one lane's stack. It follows from `min_power`, and not from the scene's shapes.
/// With aims it is not a bound, but is seldom passed.
u32 deepest_stack(const Model& model);

/// The stack levels that a lane needs to hold deepest_stack rays.
u32 most_stack_levels(const Model& model);

struct LaneShape {
  u32 count;
  u32 levels;
  u32 entry_quads;
  u32 trail_steps;
  u32 fewest;  ///< The lanes of one block.
  u32 per_thread;
  bool has_streams;

  [[nodiscard]] u32 threads() const { return count / per_thread; }
  [[nodiscard]] std::size_t bytes() const;
};

class Lanes {
 public:
  /// Allocates as many of the `wanted` lanes as fit. Throws OutOfMemory if not even one block does.
  Lanes(Device& device, LaneShape wanted);

  [[nodiscard]] LaneShape shape() const { return shape_; }

  /// Sets the parts of `schedule` that point here.
  void lend_to(Schedule& schedule) const;

  /// Doubles the levels of every stack. If there is no memory for that it takes fewer lanes instead, and returns false:
  /// their work is then forgotten. Throws OutOfMemory if there can be no fewer.
  bool deepen();

  void forget_work() { memory_->states.clear(); }

 private:
  struct Memory {
    Buffer<Quad> stacks;
    Buffer<LaneState> states;
    Buffer<u32> idle, donors, trails;
    Buffer<std::byte> stream_stacks;
  };

  void take_memory();
  [[nodiscard]] std::size_t stack_quads() const {
    return std::size_t{shape_.count} * shape_.levels * shape_.entry_quads;
  }

  Device& device_;
  LaneShape shape_;
  std::optional<Memory> memory_;
};

}  // namespace fulgor::optics
