#include "radiance/solve/record.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/system.hpp"

namespace fulgor::radiance {
namespace {

std::vector<std::span<float>> values_of_arrays(const std::vector<RecordArray>& arrays) {
  std::vector<std::span<float>> values(arrays.size());
  std::ranges::transform(arrays, values.begin(), &RecordArray::values);
  return values;
}

}  // namespace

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

std::vector<RecordArray> Record::arrays(const Probe& probe, BundleRange bundles, std::size_t sensor) {
  std::vector<RecordArray> found;
  const auto add = [&](std::string_view quantity, std::span<std::vector<float>> each, auto rows_before) {
    const u64 first = rows_before(bundles.first), end = rows_before(bundles.end);
    for (std::size_t i = 0; i < each.size(); ++i) {
      const std::size_t width = each[i].size() / rows_before(held.end);
      found.push_back({sensor, quantity, i, std::span(each[i]).subspan(width * first, width * (end - first))});
    }
  };
  const auto by_ray = [&](u64 bundle) { return probe.first_ray_of(bundle) - probe.first_ray_of(held.first); };
  const auto by_bundle = [&](u64 bundle) { return bundle - held.first; };
  add("band_radiance", bands[0], by_ray);
  add("band_transmittance", bands[1], by_ray);
  add("column_density", columns, by_ray);
  add("radiance_cube", std::span(cubes).first(1), by_ray);
  add("transmittance_cube", std::span(cubes).last(1), by_ray);
  add("radiance_sums", std::span(sums).first(1), by_bundle);
  add("transmittance_sums", std::span(sums).last(1), by_bundle);
  return found;
}

std::vector<std::span<float>> Record::parts(const Probe& probe, BundleRange bundles) {
  return values_of_arrays(arrays(probe, bundles));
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

std::vector<RecordArray> arrays_of(const Model& model, std::vector<Record>& records, BundleRange bundles) {
  std::vector<RecordArray> arrays;
  for (std::size_t i = 0; i < records.size(); ++i)
    std::ranges::copy_if(records[i].arrays(model.probes[i], bundles_within(model.probes[i], bundles), i),
                         std::back_inserter(arrays), [](const RecordArray& array) { return !array.values.empty(); });
  return arrays;
}

std::vector<std::span<float>> parts_of(const Model& model, std::vector<Record>& records, BundleRange bundles) {
  return values_of_arrays(arrays_of(model, records, bundles));
}

}  // namespace fulgor::radiance
