#include "device/primitives.hpp"

#include "device/kernel/sort.hpp"

namespace fulgor {
namespace {

std::size_t sort_tiles(std::size_t items) { return items / kSortTile + 1; }

Buffer<u32> sorting_room(Device& device) { return {device, 0, "the tables of a sort", Growth::expected}; }

}  // namespace

Primitives::Primitives(Device& device)
    : keys_{sorting_room(device), sorting_room(device)},
      values_{sorting_room(device), sorting_room(device)},
      places_(sorting_room(device)),
      totals_(device, kDigits, "counters"),
      tile_sums_(device, kMaxScanTiles, "counters") {}

void Primitives::reserve(std::size_t items) {
  for (Buffer<u32>& buffer : keys_) buffer.grow(items);
  for (Buffer<u32>& buffer : values_) buffer.grow(items);
  places_.grow(sort_tiles(items) * kDigits);
}

std::size_t Primitives::bytes_for(std::size_t items) { return (4 * items + sort_tiles(items) * kDigits) * sizeof(u32); }

Primitives::Sorted Primitives::sort(Launches& launches, const u32* keys, const u32* values, Count count,
                                    u32 bytes) const {
  const std::string header = "device/kernel/sort.hpp";
  const std::size_t tiles = sort_tiles(count.most);
  for (u32 byte = 0; byte < bytes; ++byte) {
    const SortPass pass{
        keys,           values,         keys_.at(byte % 2).data(), values_.at(byte % 2).data(), count.on_device,
        places_.data(), totals_.data(), byte * kDigitBits};
    launches.push_back(for_each_tile({header, "fulgor::CountDigits"}, CountDigits{pass}, count.on_device, tiles));
    launches.push_back(for_each_tile({header, "fulgor::SumDigits"}, SumDigits{pass}, count.on_device, kDigits));
    launches.push_back(for_each_tile({header, "fulgor::MoveByDigit"}, MoveByDigit{pass}, count.on_device, tiles));
    keys = pass.sorted_keys;
    values = pass.sorted_values;
  }
  return {keys, values, totals_.data()};
}

void Primitives::scan(Launches& launches, const u32* values, u32* sums, Count count, u32* total) const {
  add_scan(launches, values, sums, count, total, false);
}

void Primitives::compact(Launches& launches, const u32* flags, u32* indices, Count count, u32* total) const {
  add_scan(launches, flags, indices, count, total, true);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the kernel writes them.
void Primitives::add_scan(Launches& launches, const u32* values, u32* output, Count count, u32* total,
                          bool compacts) const {
  const std::string header = "device/kernel/scan.hpp";
  const auto tiles = min<std::size_t>(count.most / kMinScanTile + 1, kMaxScanTiles);
  const ScanTiles scan{values, count.on_device, tile_sums_.data()};
  launches.push_back(for_each_tile({header, "fulgor::ScanTiles"}, scan, count.on_device, tiles));
  launches.push_back(
      for_each_tile({header, "fulgor::FinishScan"}, FinishScan{scan, output, total, compacts}, count.on_device, tiles));
}

}  // namespace fulgor
