// A URDF file as it is written, in metres, kilograms and radians.
#pragma once

#include "core/diagnostics.hpp"
#include "dynamics/io/urdf_meshes.hpp"

namespace fulgor::dynamics {

constexpr std::size_t kMaxLinks = 10'000;

struct UrdfPose {
  Rotation<double> turn;
  Point position;

  /// `inner` is given in this one's frame.
  UrdfPose operator*(const UrdfPose& inner) const {
    return {(turn * inner.turn).unit(), position + turn(inner.position)};
  }
};

struct UrdfLink {
  std::string name, place;
  std::vector<Part> parts;  ///< Its collision geometry.
  Bulk solid;               ///< Of those.
  Bulk mass;                ///< With kilograms for its volume.
};

enum class UrdfJointType : std::uint8_t { revolute, continuous, prismatic, fixed, floating };

struct UrdfJoint {
  UrdfPose pose;  ///< Of the child in the parent's frame, at a coordinate of 0.
  std::string name, place;
  UrdfJointType type = UrdfJointType::fixed;
  std::size_t parent = 0;  ///< Among the links.
  Point axis;              ///< In the child's frame, of length 1.
  std::optional<std::array<double, 2>> limits;
  double effort = 0, damping = 0, friction = 0;
};

struct Urdf {
  std::vector<UrdfLink> links;    ///< The root first, and each after its parent.
  std::vector<UrdfJoint> joints;  ///< Joint i holds link i + 1.
  Diagnostics diagnostics;
  std::vector<std::filesystem::path> mesh_files;
};

/// Throws InputError.
Urdf read_urdf(const std::filesystem::path& file, std::string_view named_at, const Packages& packages = {});

}  // namespace fulgor::dynamics
