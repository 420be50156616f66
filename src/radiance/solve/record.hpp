// The numbers that the device gives for a probe, just as it gave them.
#pragma once

#include <span>

#include "device/device.hpp"
#include "radiance/scene/model.hpp"

namespace fulgor::radiance {

/// The bundles [first, end).
struct BundleRange {
  u64 first = 0, end = 0;
};

/// What some bundles fill of one array of a record. Checkpoints store it under these three keys.
struct RecordArray {
  std::size_t sensor;
  std::string_view quantity;
  std::size_t index;  ///< The band or the species, or else 0.
  std::span<float> values;
};

/// The results of one sensor. Each pair of arrays holds radiance, and then transmittance.
struct Record {
  Record(const Probe& probe, std::size_t species) : Record(probe, species, {0, probe.bundles()}) {}
  /// A record with room for only some of the probe's bundles.
  Record(const Probe& probe, std::size_t species, BundleRange held);

  static double bytes_for(const Probe& probe, std::size_t species);

  BundleRange held;
  std::array<std::vector<std::vector<float>>, 2> bands;  ///< [band][ray]
  std::vector<std::vector<float>> columns;               ///< [species][ray]
  std::array<std::vector<float>, 2> cubes;               ///< [ray][point], or empty.
  std::array<std::vector<float>, 2> sums;                ///< [bundle][point]

  /// What some of the probe's bundles fill, of each array in the order above. Those of absent cubes are empty.
  std::vector<RecordArray> arrays(const Probe& probe, BundleRange bundles, std::size_t sensor = 0);
  /// The values of `arrays`.
  std::vector<std::span<float>> parts(const Probe& probe, BundleRange bundles);
};

/// An empty record for each probe. Throws InputError if the machine's memory cannot hold them.
std::vector<Record> empty_records(const Model& model);

/// As Record::arrays and Record::parts, for bundles of the whole job, and without the empty arrays.
std::vector<RecordArray> arrays_of(const Model& model, std::vector<Record>& records, BundleRange bundles);
std::vector<std::span<float>> parts_of(const Model& model, std::vector<Record>& records, BundleRange bundles);

/// While the result lives, the device fills the large ones among `parts` at full speed.
std::vector<std::shared_ptr<void>> lock_large(Device& device, const std::vector<std::span<float>>& parts);

/// The part of some bundles of the job that is the probe's, counted within it.
BundleRange bundles_within(const Probe& probe, BundleRange bundles);

}  // namespace fulgor::radiance
