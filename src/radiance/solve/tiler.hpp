// Takes a probe through the engine in tiles that fit the device. One tile is downloaded while the next is solved.
#pragma once

#include <future>

#include "radiance/kernel/sums.hpp"
#include "radiance/solve/engine.hpp"
#include "radiance/solve/record.hpp"

namespace fulgor::radiance {

/// Channels as the device reads them, over the points of the spectral tables in use.
struct ChannelRows {
  std::vector<ChannelRow> channels;
  std::vector<ChannelWeight> weights;
};

struct InstrumentRows {
  ChannelRows bands, samples;  ///< There are no samples if the points of the spectral tables are kept as they are.
  std::size_t table_points;
};

/// The channels of an instrument in line-by-line mode.
InstrumentRows rows_of(const Instrument& instrument, std::size_t points);

class Tiler {
 public:
  /// A callback for each downloaded tile. It gets the end of the bundles that are now on the host, and the tile's
  /// counts.
  using Arrival = std::function<void(u64 end_bundle, const WalkCounts&)>;

  Tiler(Engine& engine, ItemRunner& runner, std::size_t species, std::size_t tile_bytes);

  /// The engine sizes its tiles by the longest path that it has met, so this walks a sample of a large probe.
  void learn_room(const Probe& probe);

  /// Solves some bundles into `record`. If it throws Stopped, every tile that was finished has arrived.
  void solve(const Probe& probe, const InstrumentRows& instrument, BundleRange bundles, Record& record,
             const Arrival& arrived = {});

  /// Calls `visit` with the steps of each of the probe's rays.
  void each_path(const Probe& probe, const std::function<void(const RayPath&)>& visit);

 private:
  struct DeviceChannels;
  struct Tile {
    BundleRange bundles;
    u32 rays;
    WalkCounts counts;
  };

  /// Walks as many bundles from `bundles.first` on as fit. Their columns come first in the output that is in use.
  Tile walk(const Probe& probe, BundleRange bundles, std::size_t floats_per_ray);
  /// Sweeps and sums a tile that has been walked. Returns where each of Record::parts is on the device.
  std::vector<const float*> develop(const Probe& probe, const Tile& tile, std::size_t table_points,
                                    const DeviceChannels& bands, const DeviceChannels& samples);

  Engine& engine_;
  ItemRunner& runner_;
  Kernel& sum_channels_;
  Kernel& sum_bundles_;
  std::size_t species_, tile_bytes_;
  Buffer<float> output_, last_output_;
};

}  // namespace fulgor::radiance
