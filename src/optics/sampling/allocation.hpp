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
  bool needs_roulette = false;  ///< Since a threshold that a user has not chosen must bias nothing.
  /// By object and face. With no face, they are the object's own. Only their sampling counts.
  std::map<std::pair<std::string, std::string>, FaceSettings> faces;
  std::map<std::size_t, std::vector<Aim>> source_aims;

  /// Its `allocate` is manual.
  [[nodiscard]] Scene applied_to(Scene scene) const;

  /// The overrides that do the same.
  [[nodiscard]] std::vector<std::string> keys_for(const Scene& scene) const;
};

}  // namespace fulgor::optics
