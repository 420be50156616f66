// The forms of a look at a scene before it is traced. See docs/optics/report.md.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/optics/paths.hpp"
#include "geometry/mesh_solids.hpp"
#include "optics/scene/overlaps.hpp"

namespace fulgor::optics {

constexpr int kViewFormat = 1;

/// It points into its scene.
struct Preview {
  Assembly assembly;
  Overlaps overlaps;
  std::vector<Polyline> rays;
  Diagnostics diagnostics;
  std::map<std::string, std::vector<MeshSolid>> solids;  ///< Of each object that is a mesh.
};

/// Throws InputError if the scene could not be traced.
Preview preview_of(const Scene& scene);

std::string view_text(const Preview& preview, const std::filesystem::path& page);
std::string view_json(const Preview& preview, const std::filesystem::path& page);
std::string view_page(const Preview& preview, const std::string& title);

}  // namespace fulgor::optics
