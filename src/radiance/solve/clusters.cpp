#include "radiance/solve/clusters.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/kernel/random.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::size_t kMaxTrainingItems = 16384;
constexpr int kMaxTurns = 40;

float squared_distance(const Traits& a, const Traits& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F, std::plus(),
                               [](float x, float y) { return square(x - y); });
}

std::size_t nearest(const Traits& item, const std::vector<Traits>& centres) {
  std::size_t best = 0;
  float least = kFar<float>;
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const float distance = squared_distance(item, centres[i]);
    if (distance < least) best = i;
    least = min(least, distance);
  }
  return best;
}

/// The first centres: each is an item, picked with odds of its squared distance from those before. Arthur and
/// Vassilvitskii (2007), "k-means++: the advantages of careful seeding".
std::vector<Traits> first_centres(std::span<const Traits> items, std::size_t count) {
  std::vector<Traits> centres{items[items.size() / 2]};
  std::vector<double> odds(items.size(), kFar<double>);
  while (centres.size() < count) {
    for (std::size_t i = 0; i < items.size(); ++i)
      odds[i] = min<double>(odds[i], squared_distance(items[i], centres.back()));
    double left = to_unit<double>(u32(draw(centres.size(), 0))) * std::accumulate(odds.begin(), odds.end(), 0.0);
    if (left == 0) break;
    std::size_t pick = 0;
    while (pick + 1 < items.size() && (left -= odds[pick]) > 0) ++pick;
    centres.push_back(items[pick]);
  }
  return centres;
}

/// Moves each centre to the mean of its items. Returns whether any has moved.
bool move_to_means(std::span<const Traits> items, std::vector<Traits>& centres) {
  std::vector<std::array<double, Traits{}.size()>> sums(centres.size());
  std::vector<double> counts(centres.size());
  for (const Traits& item : items) {
    const std::size_t cluster = nearest(item, centres);
    std::ranges::transform(sums[cluster], item, sums[cluster].begin(), std::plus());
    ++counts[cluster];
  }
  const std::vector<Traits> before = centres;
  for (std::size_t i = 0; i < centres.size(); ++i)
    if (counts[i] > 0)
      std::ranges::transform(sums[i], centres[i].begin(), [&](double sum) { return float(sum / counts[i]); });
  return centres != before;
}

}  // namespace

std::vector<int> clusters_of(std::span<const Traits> items, std::size_t count) {
  std::vector<Traits> training(min(items.size(), kMaxTrainingItems));
  for (std::size_t i = 0; i < training.size(); ++i) training[i] = items[i * items.size() / training.size()];
  std::vector<Traits> centres = first_centres(training, count);
  for (int turn = 0; turn < kMaxTurns && move_to_means(training, centres);) ++turn;
  std::map<std::size_t, int> numbers;
  std::vector<int> clusters;
  clusters.reserve(items.size());
  for (const Traits& item : items)
    clusters.push_back(numbers.try_emplace(nearest(item, centres), int(numbers.size())).first->second);
  return clusters;
}

}  // namespace fulgor::radiance
