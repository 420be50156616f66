#include "dynamics/io/urdf_meshes.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "dynamics/io/collada_points.hpp"
#include "fulgor/dynamics/world.hpp"
#include "io/mesh/mesh_file.hpp"
#include "io/mesh/mesh_placing.hpp"
#include "io/stored/sealed_data.hpp"
#include "io/text/text_file.hpp"
#include "io/text/xml_file.hpp"

namespace fulgor::dynamics {
namespace {

/// A checkout often has another name than the package in it.
bool is_ros_package(const std::filesystem::path& folder, std::string_view package) {
  if (folder.filename() == package) return true;
  std::error_code ignored;
  return std::filesystem::is_regular_file(folder / "package.xml", ignored) &&
         trimmed(XmlFile(folder / "package.xml", "").root().child_value("name")) == package;
}

}  // namespace

UrdfMeshes::UrdfMeshes(std::filesystem::path urdf, Packages packages, Diagnostics& diagnostics)
    : urdf_(std::move(urdf)), packages_(std::move(packages)), diagnostics_(diagnostics) {}

std::filesystem::path UrdfMeshes::path_of(const std::string& filename, const std::string& place) const {
  const std::size_t mark = filename.find("://");
  if (mark == std::string::npos) return urdf_.parent_path() / filename;
  const std::string scheme = filename.substr(0, mark), rest = filename.substr(mark + 3);
  if (scheme == "file") return urdf_.parent_path() / rest;
  const std::size_t slash = rest.find('/');
  if ((scheme != "package" && scheme != "model") || slash == std::string::npos)
    throw InputError(place, formatted("the mesh is at {}", in_quotes(filename)),
                     "Give a path from the URDF file, or package://NAME/PATH");
  const std::string package = rest.substr(0, slash);
  const std::filesystem::path within = std::filesystem::path(rest.substr(slash)).relative_path();
  if (const auto given = packages_.find(package); given != packages_.end()) return given->second / within;
  std::error_code ignored;
  for (std::filesystem::path folder = std::filesystem::absolute(urdf_).lexically_normal();
       folder.has_relative_path();) {
    folder = folder.parent_path();
    if (std::filesystem::exists(folder / package / within, ignored)) return folder / package / within;
    if (is_ros_package(folder, package)) return folder / within;
  }
  throw InputError(place,
                   formatted("no folder around the file is the package {} with {} in it", in_quotes(package),
                             in_quotes(within.string())),
                   formatted("Add packages = {{ {} = \"FOLDER\" }} to the model", toml_key(package)));
}

const ConvexHull& UrdfMeshes::unscaled(const std::string& filename, const std::string& place) {
  if (const auto known = unscaled_.find(filename); known != unscaled_.end()) return known->second;
  const std::filesystem::path file = files_.emplace_back(path_of(filename, place));
  Mesh mesh;
  if (upper_case(file.extension().string()) == ".DAE")
    mesh.vertices = read_collada_points(file, place);
  else
    mesh = read_mesh(file, place, {}, diagnostics_);
  std::vector<Point> points;
  for (const Vector& vertex : mesh.vertices) {
    const Point point = points.emplace_back(to_point(vertex) * (mesh.unit_mm > 0 ? mesh.unit_mm / 1e3 : 1));
    if (!(length(point) < XmlFile::kLargestNumber))
      throw InputError(place, formatted("{} has a vertex that is not finite", file.string()), "Export it again");
  }
  std::optional<ConvexHull> hull = points.size() < 4 ? std::nullopt : convex_hull(points, kMostHullVertices);
  if (!hull)
    throw InputError(place, formatted("the {} vertices of {} have no volume", points.size(), file.string()),
                     "Give a solid, or a thin box");
  return unscaled_[filename] = std::move(*hull);
}

const UrdfHull& UrdfMeshes::hull(const std::string& filename, const Vector& scale, const std::string& place) {
  if (const auto known = scaled_.find({filename, scale}); known != scaled_.end()) return known->second;
  const auto [x, y, z] = scale;
  if (x * y * z == 0) throw InputError(place, formatted("scale is \"{} {} {}\"", x, y, z), "Give no 0");
  const ConvexHull& plain = unscaled(filename, place);
  left_out_ = std::max(left_out_, plain.left_out * std::max({std::abs(x), std::abs(y), std::abs(z)}));
  Mesh mesh{.unit_mm = 1e3};
  for (const Point vertex : plain.vertices) mesh.vertices.push_back(to_vector(vertex));
  mesh.triangles = plain.triangles;
  MeshPlacement{{{{x, 0, 0}, {0, y, 0}, {0, 0, z}}}}.apply(mesh, 0, 0);
  ConvexHull scaled{.triangles = mesh.triangles};
  for (const Vector& vertex : mesh.vertices) scaled.vertices.push_back(to_point(vertex));
  return scaled_[{filename, scale}] = {sealed(std::move(mesh)), bulk_of(scaled)};
}

void UrdfMeshes::warn_of_simplified() {
  if (left_out_ > 0)
    diagnostics_.note(urdf_.string(),
                      formatted("Some hulls are cut down to {} vertices, and are up to {:.2g} m smaller.",
                                kMostHullVertices, left_out_));
}

}  // namespace fulgor::dynamics
