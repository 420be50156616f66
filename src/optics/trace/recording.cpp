#include "optics/trace/recording.hpp"

#include <algorithm>
#include <bit>

#include "core/units.hpp"

namespace fulgor::optics {
namespace {

RaySet ray_set_of(const std::vector<RecordedRay>& recorded, double watts, float millimetres) {
  RaySet set{.flux = watts};
  for (const auto& [position, direction, power, wavelength] : recorded) {
    const Vec3<float> at = position * millimetres;
    set.rays.push_back({{at.x, at.y, at.z}, {direction.x, direction.y, direction.z}, power, wavelength});
  }
  // A reader may take only the first rays of a file, so they are ordered by a hash and not by place.
  const auto key = [](const StoredRay& ray) {
    u64 hash = 0;
    for (const u32 bits : std::bit_cast<std::array<u32, 8>>(ray)) hash = mix(hash + bits);
    return hash;
  };
  std::ranges::sort(set.rays, {}, key);
  double sum = 0;
  for (const StoredRay& ray : set.rays) sum += ray.flux;
  for (StoredRay& ray : set.rays) ray.flux = float(ray.flux * watts / sum);
  return set;
}

}  // namespace

RaySet record_arrivals(Device& device, const Model& model, Tracer& tracer, int detector, RayRange rays, double watts,
                       const std::function<bool(double)>& after_slice) {
  const auto capacity = u32(model.detectors[detector].settings.most_rays);
  const Buffer<RecordedRay> buffer(device, capacity, "the rays of a ray file");
  Buffer<u64> counter(device, 1, "the rays of a ray file");
  u64 done = 0;
  u64 kept = 0;
  for (u64 step = 1; step > 0;) {
    counter.upload(std::array{kept});
    const RoundEnd end = tracer.run_round({rays.first + done, rays.first + done + step}, after_slice,
                                          {buffer.data(), counter.data(), capacity, DetectorId(detector)});
    if (end == RoundEnd::stopped) break;
    if (end == RoundEnd::must_repeat) continue;
    if (const u64 count = counter.download()[0]; count > capacity) {
      step /= 2;
    } else {
      done += step;
      kept = count;
      const double room = 0.98 * double(capacity - kept) / double(max(kept, 1ULL));
      step = min(u64(min(room, 31.0) * double(done)), rays.count() - done);
    }
    if (step < done / 16 && done + step < rays.count()) break;
  }
  std::vector<RecordedRay> recorded(kept);
  buffer.download(recorded);
  return ray_set_of(recorded, watts, float(millimetres_in(model.units)));
}

}  // namespace fulgor::optics
