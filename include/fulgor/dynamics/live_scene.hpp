// A world that is made from a scene and stepped by its program, and that takes further entries in the scene's words.
// The scene has its own units. The world, and all that is added to it later, has SI units.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fulgor/dynamics/result.hpp"
#include "fulgor/dynamics/scene.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor::dynamics {

/// It is for one thread at a time, and throws as a World does.
class LiveScene {
 public:
  /// `spare_layers` are for bodies that are added later. With a `snapshot` of a world of this scene, it restores that.
  explicit LiveScene(const Scene& scene, const RunOptions& options = {},
                     const std::vector<std::string>& spare_layers = {},
                     std::optional<std::span<const std::byte>> snapshot = {});
  LiveScene(LiveScene&& other) noexcept;
  LiveScene& operator=(LiveScene&& other) noexcept;
  ~LiveScene();

  World& world();

  /// Adds the entry's shape to the world, and gives a body for World::add.
  Body body_of(const SceneBody& entry);
  /// `a` and `b` take the place of the entry's `bodies`. An unset one is the world.
  JointId add_joint(const SceneJoint& entry, std::optional<BodyId> a, std::optional<BodyId> b);
  /// The mask of a query that meets these layers, or all of them.
  [[nodiscard]] std::uint32_t mask_of(const std::optional<std::vector<std::string>>& layers) const;

  /// The scene's named bodies and fills, and the name of each of its joints by index.
  [[nodiscard]] const std::map<std::string, NamedBody>& bodies() const;
  [[nodiscard]] const std::map<std::string, BodyRange>& fills() const;
  [[nodiscard]] std::vector<std::string> joint_names() const;
  /// Those about the scene, and then the world's.
  [[nodiscard]] std::vector<std::string> warnings() const;

  [[nodiscard]] std::string device_name() const;
  /// The CUDA ordinal of its device. Unset on the CPU.
  [[nodiscard]] std::optional<int> gpu() const;
  /// A copy of an array of World::device_poses, on the host or else on the same device. It may outlive the world.
  [[nodiscard]] std::shared_ptr<PackedPose> copy_poses(std::span<const PackedPose> poses, bool to_host) const;

 private:
  struct Inside;
  std::unique_ptr<Inside> inside_;
};

}  // namespace fulgor::dynamics
