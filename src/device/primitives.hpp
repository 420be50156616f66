// Sort, scan and compaction, as launches whose count is on the device.
#pragma once

#include <array>

#include "device/buffer.hpp"
#include "device/replayer.hpp"

namespace fulgor {

/// It owns the memory that its launches work in. Growth can move that, and launches from before it are then void.
class Primitives {
 public:
  explicit Primitives(Device& device);

  /// The result of a sort, in device memory that is valid until the next sort.
  struct Sorted {
    const u32* keys;
    const u32* values;
    const u32* digit_counts;  ///< How many keys have each value of the highest byte that was sorted.
  };

  /// Makes room to sort this many items. Throws OutOfMemory.
  void reserve(std::size_t items);

  /// A stable sort by the lowest `bytes` of the keys. With no `values`, those are the indices of the keys.
  Sorted sort(Launches& launches, const u32* keys, const u32* values, Count count, u32 bytes = 4) const;

  /// An exclusive prefix sum: `sums[i]` is the sum of the values before i. It may work in place. Sums saturate at
  /// kMaxCount.
  void scan(Launches& launches, const u32* values, u32* sums, Count count, u32* total) const;

  /// Lists, in order, the indices of the `flags` that are 1 and not 0.
  void compact(Launches& launches, const u32* flags, u32* indices, Count count, u32* total) const;

  static std::size_t bytes_for(std::size_t items);

 private:
  void add_scan(Launches& launches, const u32* values, u32* output, Count count, u32* total, bool compacts) const;

  std::array<Buffer<u32>, 2> keys_, values_;
  Buffer<u32> places_, totals_, tile_sums_;
};

}  // namespace fulgor
