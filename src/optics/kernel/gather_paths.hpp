// The kernels that make a path table ready for the host, which then downloads only the rows that it keeps.
#pragma once

#include "device/kernel/lane.hpp"
#include "optics/kernel/path_table.hpp"

namespace fulgor::optics {

/// Copies rows, with the copies of their sums added in. A lane takes one quad of a row.
struct GatherPaths {
  static constexpr u32 kLanesPerRow = sizeof(PathRow) / sizeof(Quad);

  struct Arguments {
    PathTableView table;
    const u32* rows;
    u32 count;
    PathRow* gathered;
  };

  HOST_DEVICE static void run(const Arguments& arguments, u32 lane) {
    const u32 place = lane / kLanesPerRow, quad = lane % kLanesPerRow;
    if (place >= arguments.count) return;
    const PathTableView& table = arguments.table;
    const u32 row = arguments.rows[place];
    const auto tally_in = [&](const PathSums& sums) {
      return quad < kBatches ? sums.batches[quad] : sums.map[quad - kBatches];
    };
    PathRow& gathered = arguments.gathered[place];
    if (quad >= sizeof(PathSums) / sizeof(Tally)) {
      reinterpret_cast<Quad*>(&gathered)[quad] = reinterpret_cast<const Quad*>(table.rows + row)[quad];
      return;
    }
    Tally sum = tally_in(table.rows[row]);
    for (u32 copy = 0; row < kCopiedRows && copy < table.copies; ++copy) sum += tally_in(table.sums_for(copy, row));
    (quad < kBatches ? gathered.batches[quad] : gathered.map[quad - kBatches]) = sum;
  }
};

/// Moves the light of rows that are not kept into their bins. A lane takes one batch of a row.
struct DropPaths {
  struct Arguments {
    PathTableView table;
    const u32* rows;
    u32 count;
  };

  HOST_DEVICE static void run(const Arguments& arguments, u32 lane) {
    if (lane / kBatches >= arguments.count) return;
    const PathTableView& table = arguments.table;
    const u32 row = arguments.rows[lane / kBatches], batch = lane % kBatches;
    Tally sum;
    const auto take = [&](PathSums& sums) {
      sum += sums.batches[batch];
      sums.batches[batch] = {};
    };
    take(table.rows[row]);
    for (u32 copy = 0; row < kCopiedRows && copy < table.copies; ++copy) take(table.sums_for(copy, row));
    for (const u32 bin : table.rows[row].bins.bins)
      if (bin != kNoBin) atomic_add(table.bins_for(lane / kBatches)[bin * kBatches + batch], sum);
  }
};

}  // namespace fulgor::optics
