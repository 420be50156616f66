#include "radiance/solve/record.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/system.hpp"

namespace fulgor::radiance {

Record::Record(const Probe& probe, std::size_t species, BundleRange held) : held(held) {
  const std::size_t points = probe.instrument.points.size();
  const u64 rays = probe.first_ray_of(held.end) - probe.first_ray_of(held.first);
  columns.assign(species, std::vector<float>(rays));
  for (std::size_t kind = 0; kind < 2; ++kind) {
    bands.at(kind).assign(probe.instrument.bands.size(), std::vector<float>(rays));
    if (kind < std::size_t(probe.cube)) cubes.at(kind).resize(rays * points);
    sums.at(kind).resize((held.end - held.first) * points);
  }
}

double Record::bytes_for(const Probe& probe, std::size_t species) {
  const auto points = double(probe.instrument.points.size());
  return sizeof(float) *
         (double(probe.rays()) * (double(3 * probe.instrument.bands.size() + species) + double(probe.cube) * points) +
          2 * double(probe.bundles()) * points);
}

std::vector<std::span<float>> Record::parts(const Probe& probe, BundleRange bundles) {
  std::vector<std::span<float>> parts;
  const auto add = [&](std::vector<float>& values, u64 first, u64 end, u64 all) {
    parts.push_back(std::span(values).subspan(values.size() / all * first, values.size() / all * (end - first)));
  };
  const auto rays_before = [&](u64 bundle) { return probe.first_ray_of(bundle) - probe.first_ray_of(held.first); };
  for (const std::span arrays :
       std::initializer_list<std::span<std::vector<float>>>{bands[0], bands[1], columns, cubes})
    for (std::vector<float>& values : arrays)
      add(values, rays_before(bundles.first), rays_before(bundles.end), rays_before(held.end));
  for (std::vector<float>& values : sums)
    add(values, bundles.first - held.first, bundles.end - held.first, held.end - held.first);
  return parts;
}

std::vector<Record> empty_records(const Model& model) {
  const double most = 0.7 * double(system::physical_memory_bytes());
  double bytes = 0;
  for (const Probe& probe : model.probes) {
    bytes += Record::bytes_for(probe, model.absorbers.size());
    if (bytes > most)
      throw InputError(
          probe.sensor.origin.place,
          formatted("with {} rays of {} points the results need {:.1f} GB, and this machine can spare {:.1f}",
                    probe.rays(), probe.instrument.points.size(), bytes / 1e9, most / 1e9),
          "Give the sensor bins, a slit, fewer pixels or cube = \"none\"");
  }
  std::vector<Record> records;
  records.reserve(model.probes.size());
  for (const Probe& probe : model.probes) records.emplace_back(probe, model.absorbers.size());
  return records;
}

std::vector<std::shared_ptr<void>> lock_large(Device& device, const std::vector<std::span<float>>& parts) {
  constexpr std::size_t kMinBytes = 1 << 20;
  std::vector<std::shared_ptr<void>> locks;
  for (const std::span<float> part : parts)
    if (part.size_bytes() >= kMinBytes) locks.push_back(device.lock_pages(std::as_writable_bytes(part)));
  return locks;
}

BundleRange bundles_within(const Probe& probe, BundleRange bundles) {
  const auto own = [&](u64 bundle) {
    return std::clamp(bundle, probe.first_bundle, probe.first_bundle + probe.bundles()) - probe.first_bundle;
  };
  return {own(bundles.first), own(bundles.end)};
}

std::vector<std::span<float>> parts_of(const Model& model, std::vector<Record>& records, BundleRange bundles) {
  std::vector<std::span<float>> parts;
  for (std::size_t i = 0; i < records.size(); ++i)
    std::ranges::copy_if(records[i].parts(model.probes[i], bundles_within(model.probes[i], bundles)),
                         std::back_inserter(parts), [](std::span<float> part) { return !part.empty(); });
  return parts;
}

}  // namespace fulgor::radiance
