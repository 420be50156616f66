#include "dynamics/scene/layers.hpp"

#include <algorithm>
#include <bit>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::dynamics {
namespace {

constexpr std::size_t kMaxLayers = 32;

/// The ways to choose half of `bits`.
std::uint64_t halves_of(std::size_t bits) {
  std::uint64_t ways = 1;
  for (std::size_t i = 0; i < bits / 2; ++i) ways = ways * (bits - i) / (i + 1);
  return ways;
}

}  // namespace

Layers::Layers(const Scene& scene, const std::vector<std::string>& spare) {
  const SceneBody in_spare{.layers = spare};
  const auto for_each_entry = [&](const auto& visit) {
    std::ranges::for_each(scene.bodies, visit);
    std::ranges::for_each(scene.fills, visit);
    visit(in_spare);
  };
  std::vector<std::string> known;
  for_each_entry([&](const SceneBody& entry) {
    for (const std::string& layer : entry.layers) {
      if (named_.contains(layer)) continue;
      if (known.size() == kMaxLayers)
        throw InputError(entry.origin.of("layers"), formatted("{} is layer {}", in_quotes(layer), kMaxLayers + 1),
                         formatted("Keep to {}", kMaxLayers));
      named_[layer] = 1U << known.size();
      known.push_back(layer);
    }
    if (entry.collision_group.empty() || entry.layers.empty()) return;
    pools_.try_emplace(mask_of(entry.layers), Pool{entry.origin}).first->second.groups[entry.collision_group] = 0;
  });
  for_each_entry([&](const SceneBody& entry) {
    for (const std::string& layer : entry.collides_with.value_or(std::vector<std::string>()))
      if (!named_.contains(layer))
        throw InputError(entry.origin.of("collides_with"), formatted("no body is in the layer {}", in_quotes(layer)),
                         suggest(layer, known));
  });
  share_out_pools();
}

void Layers::check_known(const SceneBody& entry) const {
  const auto check = [&](std::string_view key, const std::vector<std::string>& layers) {
    for (const std::string& layer : layers)
      if (!named_.contains(layer))
        throw InputError(entry.origin.of(key), formatted("the world has no layer {}", in_quotes(layer)),
                         "Name it among the world's layers when you make that");
  };
  check("layers", entry.layers);
  check("collides_with", entry.collides_with.value_or(std::vector<std::string>()));
  if (entry.collision_group.empty() || entry.layers.empty()) return;
  if (const auto pool = pools_.find(mask_of(entry.layers));
      pool == pools_.end() || !pool->second.groups.contains(entry.collision_group))
    throw InputError(entry.origin.of("collision_group"),
                     formatted("the scene had no group {} in those layers", in_quotes(entry.collision_group)),
                     "Put a body of the group in the scene, or use layers");
}

void Layers::share_out_pools() {
  std::size_t first = named_.size();
  for (auto& [layers, pool] : pools_) {
    std::size_t width = 1;
    while (halves_of(width) < pool.groups.size()) ++width;
    if (first + width > kMaxLayers)
      throw InputError(pool.origin.of("collision_group"),
                       formatted("{} models and collision groups take {} layers, and {} of the {} are left",
                                 pool.groups.size(), width, kMaxLayers - first, kMaxLayers),
                       "Use fewer layers, or give the models the same ones");
    std::uint64_t half = (std::uint64_t(1) << ((width + 1) / 2)) - 1;
    for (auto& [group, bits] : pool.groups) {
      bits = std::uint32_t(half << first);
      pool.bits |= bits;
      // Gosper's step, to the next number with as many ones.
      const std::uint64_t carried = half + (half & (~half + 1));
      half = carried | ((half ^ carried) >> (std::countr_zero(half) + 2));
    }
    first += width;
  }
}

std::uint32_t Layers::mask_of(const std::vector<std::string>& layers) const {
  std::uint32_t bits = 0;
  for (const std::string& layer : layers) bits |= named_.at(layer);
  return bits;
}

std::uint32_t Layers::bits_of(const SceneBody& entry) const {
  const std::uint32_t mask = mask_of(entry.layers);
  return entry.collision_group.empty() || mask == 0 ? mask : pools_.at(mask).groups.at(entry.collision_group);
}

std::uint32_t Layers::bits_met_by(const SceneBody& entry) const {
  const std::uint32_t mask = entry.collides_with ? mask_of(*entry.collides_with) : ~0U;
  std::uint32_t bits = mask;
  for (const auto& [layers, pool] : pools_) {
    if ((layers & mask) != 0) bits |= pool.bits;
    if (const auto own = pool.groups.find(entry.collision_group); own != pool.groups.end()) bits &= ~own->second;
  }
  return bits;
}

}  // namespace fulgor::dynamics
