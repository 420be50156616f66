#include "io/stored/stored_data.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "io/stored/stored_file.hpp"
#include "io/stored/stored_surfaces.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

/// A mesh without true surfaces keeps format 1, and so its name.
constexpr StoredKind kStoredMesh{"mesh"}, kStoredCurvedMesh{"mesh", 2};
constexpr std::uint64_t kLargestLabels = 1 << 30;

/// Names stay out of the head, since JSON holds only valid UTF-8 and a file's names may be any bytes.
struct FaceArrays {
  struct Row {
    std::int32_t solid;
    std::uint32_t name, part, color;  ///< Their lengths in `labels`.
  };
  std::vector<Row> rows;
  std::string labels;
};

FaceArrays packed(const std::vector<MeshFace>& faces) {
  FaceArrays arrays;
  for (const auto& [name, part, color, solid] : faces) {
    arrays.rows.push_back({solid, std::uint32_t(name.size()), std::uint32_t(part.size()), std::uint32_t(color.size())});
    arrays.labels += name + part + color;
  }
  return arrays;
}

std::vector<MeshFace> unpacked(const FaceArrays& arrays) {
  std::size_t at = 0;
  const auto take = [&](std::size_t size) {
    if (size > arrays.labels.size() - at) throw std::runtime_error("its names are too short");
    return arrays.labels.substr(std::exchange(at, at + size), size);
  };
  std::vector<MeshFace> faces;
  faces.reserve(arrays.rows.size());
  for (const auto& row : arrays.rows) faces.push_back({take(row.name), take(row.part), take(row.color), row.solid});
  return faces;
}

/// What is stored of a mesh, besides the arrays that it has itself.
struct PackedMesh {
  explicit PackedMesh(const Mesh& mesh) : faces(packed(mesh.faces)) {
    if (const TrueFaces* true_faces = true_faces_of(mesh)) surfaces.emplace(*true_faces);
  }

  FaceArrays faces;
  std::optional<StoredSurfaces> surfaces;
};

StoredContent content_of(const Mesh& mesh, const PackedMesh& packed) {
  const auto& [faces, surfaces] = packed;
  StoredContent content(surfaces ? kStoredCurvedMesh : kStoredMesh);
  content.set("unit_mm", mesh.unit_mm);
  content.set("has_true_normals", mesh.has_true_normals);
  content.add("vertices", mesh.vertices);
  content.add("normals", mesh.normals);
  content.add("triangles", mesh.triangles);
  content.add("face_of", mesh.face_of);
  content.add("faces", faces.rows);
  content.add("labels", faces.labels);
  if (surfaces) surfaces->add_to(content);
  return content;
}

void read_content(StoredReader& reader, Mesh& mesh) {
  mesh.unit_mm = reader.number("unit_mm");
  mesh.has_true_normals = reader.flag("has_true_normals");
  FaceArrays faces;
  reader.read("vertices", 3 * kMostTriangles, mesh.vertices);
  reader.read("normals", mesh.vertices.size(), mesh.normals);
  reader.read("triangles", kMostTriangles, mesh.triangles);
  reader.read("face_of", mesh.triangles.size(), mesh.face_of);
  reader.read("faces", kMostTriangles, faces.rows);
  reader.read("labels", kLargestLabels, faces.labels);
  mesh.faces = unpacked(faces);
  const auto lacks_corner = [&](const auto& corners) { return std::ranges::max(corners) >= mesh.vertices.size(); };
  const auto lacks_face = [&](std::uint32_t face) { return face >= mesh.faces.size(); };
  if (std::ranges::any_of(mesh.triangles, lacks_corner) || std::ranges::any_of(mesh.face_of, lacks_face) ||
      mesh.faces.empty() || (!mesh.normals.empty() && mesh.normals.size() != mesh.vertices.size()) ||
      (!mesh.face_of.empty() && mesh.face_of.size() != mesh.triangles.size()))
    throw std::runtime_error("its arrays do not fit together");
  if (reader.integer("format") == kStoredCurvedMesh.format) read_true_faces(reader, mesh);
}

}  // namespace

std::string stored_name(const Mesh& mesh) { return content_of(mesh, PackedMesh(mesh)).name(); }

void write_stored(const Mesh& mesh, const fs::path& file, const Diagnostics& diagnostics) {
  content_of(mesh, PackedMesh(mesh)).write(file, diagnostics);
}

Mesh read_stored_mesh(const fs::path& file, std::string_view named_at, Diagnostics& diagnostics) {
  Mesh mesh;
  diagnostics.add(
      read_stored_file(file, kStoredCurvedMesh, named_at, [&](StoredReader& reader) { read_content(reader, mesh); }));
  return mesh;
}

}  // namespace fulgor
