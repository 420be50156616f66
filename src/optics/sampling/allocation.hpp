// A choice of how to sample a scene, as changes to its keys.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

struct Allocation {
  std::optional<Mode> mode;
  std::optional<double> min_power;
  std::optional<std::int64_t> split_orders;
  bool needs_roulette = false;  ///< Set for a threshold that the user has not chosen, which must bias nothing.
  /// Sampling settings by object and face. With an empty face name, they are the object's own.
  std::map<std::pair<std::string, std::string>, FaceSettings> faces;
  std::map<std::size_t, std::vector<Aim>> source_aims;

  /// The scene with this allocation, and with `allocate` set to manual.
  [[nodiscard]] Scene applied_to(Scene scene) const;

  /// The key overrides that have the same effect as `applied_to`.
  [[nodiscard]] std::vector<std::string> keys_for(const Scene& scene) const;
};

}  // namespace fulgor::optics
