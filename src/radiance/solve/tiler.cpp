#include "radiance/solve/tiler.hpp"

#include <numeric>

#include "radiance/kernels.hpp"

namespace fulgor::radiance {
namespace {

/// A sample of this many rays shows how much room the steps of a large view need.
constexpr u64 kPilotRays = 2048;

ChannelRows channel_rows(const std::vector<Channel>& channels) {
  ChannelRows rows;
  for (const auto& [first, weights] : channels) {
    rows.channels.push_back({{int(first), int(first + weights.size())}, u32(rows.weights.size())});
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (const double weight : weights) rows.weights.push_back({float(weight), float(weight / total)});
  }
  return rows;
}

}  // namespace

InstrumentRows rows_of(const Instrument& instrument, std::size_t points) {
  return {channel_rows(instrument.bands), channel_rows(instrument.samples), points};
}

struct Tiler::DeviceChannels {
  DeviceChannels(Device& device, const ChannelRows& rows)
      : channels(device, rows.channels, "bands and slits"), weights(device, rows.weights, "bands and slits") {}

  Buffer<ChannelRow> channels;
  Buffer<ChannelWeight> weights;
};

Tiler::Tiler(Engine& engine, ItemRunner& runner, std::size_t species, std::size_t tile_bytes)
    : engine_(engine),
      runner_(runner),
      sum_channels_(runner.load(sum_channels_kernel())),
      sum_bundles_(runner.load(sum_bundles_kernel())),
      species_(species),
      tile_bytes_(tile_bytes),
      output_(runner.device, 0, "spectra"),
      last_output_(runner.device, 0, "spectra") {}

Tiler::Tile Tiler::walk(const Probe& probe, BundleRange bundles, std::size_t floats_per_ray) {
  const u64 view = bundles.first / probe.view_bundles();
  const u64 first_ray = probe.first_ray_of(bundles.first);
  const u64 left = min(bundles.end, (view + 1) * probe.view_bundles()) - bundles.first;
  const std::size_t sums_per_bundle = 2 * probe.instrument.points.size();
  for (;;) {
    // Spectra get a smaller share, since the download of the last tile is waited for.
    const u64 rays_that_fit = tile_bytes_ / max(engine_.ray_bytes(), 16 * sizeof(float) * floats_per_ray);
    const u64 most = max<u64>(min(rays_that_fit, kMaxItems / 2 / max<u64>(floats_per_ray, 1)) / probe.bundle_rays, 1);
    const u64 tiles = (left + most - 1) / most;
    const u64 end = bundles.first + (left + tiles - 1) / tiles;
    const auto rays = u32(probe.first_ray_of(end) - first_ray);
    output_.make_room(rays * floats_per_ray + (end - bundles.first) * sums_per_bundle);
    if (const auto counts =
            engine_.walk({probe, probe.views[view], u32(first_ray - view * probe.view_rays()), rays}, output_.data()))
      return {{bundles.first, end}, rays, *counts};
  }
}

void Tiler::learn_room(const Probe& probe) {
  if (probe.rays() <= 16 * kPilotRays) return;
  const Probe sample = probe.sample(kPilotRays);
  const u32 rays = sample.view_rays();
  output_.make_room(rays * species_);
  engine_.walk({sample, sample.views[0], 0, rays}, output_.data());
}

std::vector<const float*> Tiler::develop(const Probe& probe, const Tile& tile, std::size_t table_points,
                                         const DeviceChannels& bands, const DeviceChannels& samples) {
  const u32 rays = tile.rays;
  float* free = output_.data() + species_ * rays;
  const auto take = [&](u64 rows, u64 points, bool by_point = false) {
    const Spectra spectra{free, free + rows * points, by_point ? 1 : u32(points), by_point ? u32(rows) : 1};
    free += 2 * rows * points;
    return spectra;
  };
  const Spectra swept = take(rays, table_points);
  engine_.sweep(swept.radiance, swept.transmittance);
  // Each lane reads along a row of its own, and the nearest cache of a GPU cannot hold a line for every one.
  const u32 lanes =
      runner_.device.is_gpu() ? max(sum_channels_.resident_lanes() / 4 / kBlockLanes, 1U) * kBlockLanes : ~0U;
  const auto through = [&](const DeviceChannels& device, bool by_point) {
    const auto count = u32(device.channels.size());
    const Spectra sums = take(rays, count, by_point);
    runner_.run(sum_channels_, SumChannels{swept, sums, device.channels.data(), device.weights.data(), count},
                u64(rays) * count, lanes);
    return sums;
  };
  const Spectra images = through(bands, true);
  const Spectra cubes = samples.channels.size() > 0 ? through(samples, false) : swept;
  const u64 bundles = tile.bundles.end - tile.bundles.first;
  const auto points = u32(probe.instrument.points.size());
  const Spectra sums = take(bundles, points);
  runner_.run(sum_bundles_, SumBundles{cubes, sums, points, rays, probe.bundle_rays}, bundles * points);

  std::vector<const float*> parts;
  parts.reserve(2 * bands.channels.size() + species_ + 4);
  for (std::size_t image = 0; image < 2 * bands.channels.size(); ++image)
    parts.push_back(images.radiance + image * rays);
  for (std::size_t species = 0; species < species_; ++species) parts.push_back(output_.data() + species * rays);
  parts.insert(parts.end(), {cubes.radiance, cubes.transmittance, sums.radiance, sums.transmittance});
  return parts;
}

void Tiler::solve(const Probe& probe, const InstrumentRows& instrument, BundleRange bundles, Record& record,
                  const Arrival& arrived) {
  if (bundles.first == bundles.end) return;
  Device& device = runner_.device;
  const DeviceChannels bands(device, instrument.bands);
  const DeviceChannels samples(device, instrument.samples);
  const std::size_t floats_per_ray =
      species_ + 2 * (instrument.table_points + bands.channels.size() + samples.channels.size());

  std::future<Tile> downloading;
  const auto await = [&] {
    if (!downloading.valid()) return;
    const Tile tile = downloading.get();
    if (arrived) arrived(tile.bundles.end, tile.counts);
  };
  try {
    while (bundles.first < bundles.end) {
      const Tile tile = walk(probe, bundles, floats_per_ray);
      std::vector<const float*> sources = develop(probe, tile, instrument.table_points, bands, samples);
      await();
      std::swap(output_, last_output_);
      downloading = std::async(
          std::launch::async, [&device, tile, sources = std::move(sources), parts = record.parts(probe, tile.bundles)] {
            for (std::size_t i = 0; i < parts.size(); ++i)
              if (!parts[i].empty()) device.download_meanwhile(parts[i].data(), sources[i], parts[i].size_bytes());
            return tile;
          });
      bundles.first = tile.bundles.end;
    }
  } catch (const Stopped&) {
    await();
    throw;
  }
  await();
}

void Tiler::each_path(const Probe& probe, const std::function<void(const RayPath&)>& visit) {
  for (BundleRange left{0, probe.bundles()}; left.first < left.end;) {
    left.first = walk(probe, left, species_).bundles.end;
    std::ranges::for_each(engine_.paths(), visit);
  }
}

}  // namespace fulgor::radiance
