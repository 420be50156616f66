// The path table of a job, on the device, and its ways to and from the host.
#pragma once

#include <future>

#include <vector>

#include "device/buffer.hpp"
#include "optics/kernel/path_table.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// The path table on the host. It does not depend on the order in which its rays were traced.
struct PathSnapshot {
  std::vector<PathRow> rows;  ///< At most kKeptPaths, by rising key.
  std::vector<Tally> bins;    ///< The sums of all other paths, as in PathTableView.

  /// Adds other rounds of the same model.
  PathSnapshot& operator+=(const PathSnapshot& other);

  /// Whether every index in it is one that the model has.
  [[nodiscard]] bool fits(const Model& model) const;
};

BinLayout bin_layout(const Model& model);

/// Adds a row's light to its three bins.
void add_to_bins(const PathRow& row, std::vector<Tally>& bins);

/// The path table on the device. It is empty for a model that keeps none.
class PathStore {
 public:
  PathStore(Device& device, const Model& model);

  static std::size_t bytes_for(const Model& model, bool is_gpu);

  [[nodiscard]] PathTableView view() const;

  /// From now on the table refuses the paths that cannot be kept in the end, given those that it has. That holds only
  /// if the rays that filled it are part of the result, or will be traced again.
  void lower_ceiling();
  void forget_ceiling() { ceiling_ = kNoCeiling; }

  /// Rows that can no longer be kept give their light to the bins, on the device too.
  void save(PathSnapshot& snapshot) const;
  void restore(const PathSnapshot& snapshot);

 private:
  static constexpr u64 kNoCeiling = ~0ULL - 1;  ///< The key above it is that of a path too long to keep.
  /// The sooner the ceiling falls, the fewer rows go to paths that will not be kept.
  static constexpr u32 kRowsBetweenCeilings = kKeptPaths / 8;

  [[nodiscard]] std::vector<PathSlot> used_slots() const;
  [[nodiscard]] u32 rows_in_use() const { return min(row_count_.download()[0], kPathRows); }

  BinLayout layout_;
  bool is_on_gpu_;
  u32 copies_, bin_copies_;
  std::unique_ptr<Kernel> gather_, drop_;
  Buffer<PathSlot> slots_;
  Buffer<PathRow> rows_;
  Buffer<PathSums> row_copies_;
  Buffer<u32> row_count_;
  Buffer<Tally> bins_;
  mutable Buffer<u32> order_;  ///< The numbers of the rows, by their keys.
  Buffer<PathRow> gathered_;
  mutable std::future<std::vector<PathRow>> spare_rows_;  ///< Memory for the next snapshot.
  u64 ceiling_ = kNoCeiling;
  u32 crowded_rows_ = kKeptPaths + kRowsBetweenCeilings;
};

}  // namespace fulgor::optics
