// The solver's two masks of 32 bits, made from the names of a scene's layers and collision groups.
#pragma once

#include <map>

#include "fulgor/dynamics/scene.hpp"

namespace fulgor::dynamics {

/// A body in a group does not have the bits of its layers, but some of a pool that stands for them, and it meets all of
/// that pool but those. Each group has another half of the pool, and no half holds another, so 16 bits serve 12,870.
class Layers {
 public:
  Layers() = default;
  /// `spare` are layers that no body need be in yet. Throws InputError.
  explicit Layers(const Scene& scene, const std::vector<std::string>& spare = {});

  /// Throws InputError if a body that is not of the scene has a layer or a group that has no bits.
  void check_known(const SceneBody& entry) const;

  [[nodiscard]] std::uint32_t bits_of(const SceneBody& entry) const;
  [[nodiscard]] std::uint32_t bits_met_by(const SceneBody& entry) const;

 private:
  struct Pool {
    Origin origin;
    std::uint32_t bits = 0;
    std::map<std::string, std::uint32_t> groups;
  };

  void share_out_pools();
  [[nodiscard]] std::uint32_t mask_of(const std::vector<std::string>& layers) const;

  std::map<std::string, std::uint32_t> named_;
  std::map<std::uint32_t, Pool> pools_;  ///< By the layers that each stands for.
};

}  // namespace fulgor::dynamics
