// A few rays that stand for all those of a sensor, however few of them carry its light.
#pragma once

#include <span>
#include <vector>

namespace fulgor::radiance {

/// One ray, which stands for a run of rays of about its brightness.
struct SampleRay {
  std::size_t ray;
  double share;       ///< The share of all rays that it stands for. Means weighted by it are those of the sensor.
  double importance;  ///< Its importance, as RayRanking defines it. Shares and importances each add up to 1.
};

/// Rays in the order of their brightness. A ray is important in equal parts for being one, for its light, and for how
/// far it stands out from the median.
class RayRanking {
 public:
  explicit RayRanking(std::span<const float> radiances);

  /// A stratified sample: one ray from each of `count` runs of about equal importance, or all rays if they are no more.
  /// A ray that outweighs a run stands for itself alone. Each `phase` below 1 picks other ones.
  [[nodiscard]] std::vector<SampleRay> sample_rays(std::size_t count, double phase) const;

 private:
  struct Ranked {
    float radiance;
    unsigned ray;
    double importance;
  };
  std::vector<Ranked> rays_;
};

}  // namespace fulgor::radiance
