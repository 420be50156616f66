#include "radiance/solve/ray_sample.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace fulgor::radiance {

RayRanking::RayRanking(std::span<const float> radiances) {
  rays_.reserve(radiances.size());
  for (const float radiance : radiances) rays_.push_back({radiance, unsigned(rays_.size()), 0});
  std::ranges::stable_sort(rays_, std::greater(), &Ranked::radiance);
  const double median = rays_[rays_.size() / 2].radiance;
  double light = 0;
  double contrast = 0;
  for (const Ranked& each : rays_) {
    light += each.radiance;
    contrast += std::abs(each.radiance - median);
  }
  const double even = 1 / double(rays_.size());
  const auto part = [&](double own, double all) { return all > 0 ? own / all : even; };
  for (Ranked& each : rays_)
    each.importance = (even + part(each.radiance, light) + part(std::abs(each.radiance - median), contrast)) / 3;
}

std::vector<SampleRay> RayRanking::sample_rays(std::size_t count, double phase) const {
  std::vector<SampleRay> chosen;
  double left = 1;
  for (std::size_t first = 0, runs = std::min(count, rays_.size()); runs > 0; --runs) {
    const double due = left / double(runs);
    double importance = rays_[first].importance;
    std::size_t end = first + 1;
    while (end + runs <= rays_.size() && (runs == 1 || importance + rays_[end].importance / 2 <= due))
      importance += rays_[end++].importance;
    const auto size = double(end - first);
    const double place = std::fmod(double(runs) * std::numbers::phi + phase, 1.0);
    chosen.push_back({rays_[first + std::size_t(place * size)].ray, size / double(rays_.size()), importance});
    left -= importance;
    first = end;
  }
  return chosen;
}

}  // namespace fulgor::radiance
