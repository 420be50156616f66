// Keeps the device ready for the next step: its buffers large enough, the host's changes made, and the step recorded.
// But for `set_status`, nothing here may be called while a step is under way.
#pragma once

#include "dynamics/world/joint_table.hpp"
#include "dynamics/world/schedule.hpp"

namespace fulgor::dynamics {

class DeviceWorld {
 public:
  DeviceWorld(Device& device, Settings settings, Headroom headroom);

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] Replayer& replayer() { return *replayer_; }
  [[nodiscard]] Store& store() { return store_; }
  [[nodiscard]] const Store& store() const { return store_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Outcome& outcome() const { return outcome_; }
  [[nodiscard]] Usage usage() const;

  void set_gravity(const Vector& gravity);
  /// Makes room for these bodies and uploads new shapes. Throws OutOfMemory.
  void make_room(const WorldCounts& world_counts, const ShapeTable& shapes, const Needs& needs);
  void make_room_for_joints(std::size_t joints);
  void use(const JointPlan& plan);
  /// To be called when bodies have been added, removed or moved.
  void note_edit(const WorldCounts& world_counts, bool of_fixtures);
  /// Sets the step count and the contacts of a restored world. `manifolds` are in order of owner, and then of the other
  /// collider.
  void resume(u64 steps, std::span<const Manifold> manifolds);
  [[nodiscard]] std::vector<Manifold> last_manifolds() const;

  void set_status(const Outcome& outcome) { outcome_ = outcome; }
  [[nodiscard]] bool must_grow() const { return outcome_.is_stalled != 0 || is_getting_full(); }
  /// Grows the buffers, applies the host's changes and records the step, as far as needed. Throws OutOfMemory.
  void get_ready();
  [[nodiscard]] std::size_t launch_count() const { return launch_count_; }
  /// From now on, steps publish their poses. Once they do, and nothing has been changed, this does nothing.
  void publish();

  /// A view whose BVHs hold the bodies where they are now, until the next step or edit.
  WorldView view_for_queries();
  template <class Work>
  void run(const WorkName& name, const Work& work, std::size_t items) {
    set_host_items(items);
    replayer_->run_now({for_each(name, work, {&store_.step_state.data()->host_items, items})});
  }

  /// Reads or writes some rows of a table of the store.
  template <class T>
  std::vector<T> read(const Buffer<T>& table, std::span<const u32> rows) {
    std::vector<T> values(rows.size());
    move_rows(table.data(), values.data(), sizeof(T), rows, false);
    return values;
  }
  template <class T>
  void write(Buffer<T>& table, std::span<const u32> rows, std::vector<T> values) {
    move_rows(table.data(), values.data(), sizeof(T), rows, true);
  }

 private:
  void move_rows(void* table, void* values, std::size_t row_bytes, std::span<const u32> rows, bool to_table);
  /// Grows to `wished` if there is memory to spare for that, and in any case to `needed`.
  void grow(const Room& needed, const Room& wished);
  [[nodiscard]] Room with_headroom(Room room) const;
  [[nodiscard]] bool is_getting_full() const;
  /// Grows as the last outcome calls for, and ends its stall.
  void grow_for_outcome();
  void set_host_items(std::size_t items);
  void apply_edits();

  Device& device_;
  Settings settings_;
  Headroom headroom_;
  Store store_;
  Buffer<Quad> packed_;
  Buffer<u32> rows_;
  std::unique_ptr<Replayer> replayer_;
  WorldCounts world_counts_;
  Outcome outcome_;
  decltype(JointPlan::before_colour) before_joint_colour_{};
  u64 replayed_steps_ = 0;
  std::size_t launch_count_ = 0;
  bool has_published_ = false;
  bool is_recorded_ = false, is_edited_ = true, have_fixtures_changed_ = true;
  bool is_short_of_memory_ = false, is_ready_for_queries_ = false;
};

}  // namespace fulgor::dynamics
