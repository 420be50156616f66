// Finding the meshes that a URDF file names, and making hulls of them.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "core/diagnostics.hpp"
#include "dynamics/world/mass.hpp"

namespace fulgor::dynamics {

using Packages = std::map<std::string, std::filesystem::path>;

struct UrdfHull {
  std::shared_ptr<const Mesh> mesh;  ///< In metres.
  Bulk bulk;
};

class UrdfMeshes {
 public:
  UrdfMeshes(std::filesystem::path urdf, Packages packages, Diagnostics& diagnostics);

  /// Each file is read once. Throws InputError.
  const UrdfHull& hull(const std::string& filename, const Vector& scale, const std::string& place);
  /// One warning for all the hulls that had to be simplified.
  void warn_of_simplified();
  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& filename, const std::string& place) const;
  const ConvexHull& unscaled(const std::string& filename, const std::string& place);

  std::filesystem::path urdf_;
  Packages packages_;
  Diagnostics& diagnostics_;
  std::map<std::string, ConvexHull> unscaled_;
  std::map<std::pair<std::string, Vector>, UrdfHull> scaled_;
  std::vector<std::filesystem::path> files_;
  double left_out_ = 0;
};

}  // namespace fulgor::dynamics
