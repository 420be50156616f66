#include "io/mesh/mesh_file.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <fstream>
#include <map>
#include <span>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "geometry/box.hpp"
#include "io/mesh/cad_file.hpp"
#include "io/mesh/mesh_placing.hpp"
#include "io/mesh/mesh_screen.hpp"
#include "io/stored/stored_data.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

std::string read_whole(const fs::path& file, std::string_view named_at) {
  std::ifstream stream;
  const std::uintmax_t size = open_file(stream, file, named_at);
  if (size > kLargestMeshFile) {
    throw InputError(named_at, formatted("{} has {} bytes, and the limit is {}", file.string(), size, kLargestMeshFile),
                     "Export a coarser mesh, or its parts one by one");
  }
  std::string bytes(size, 0);
  if (!stream.read(bytes.data(), std::streamsize(size)))
    throw InputError(named_at, formatted("cannot read {}", file.string()), "Check its permissions");
  return bytes;
}

bool is_finite(const Vector& v) { return std::isfinite(v[0]) && std::isfinite(v[1]) && std::isfinite(v[2]); }

Vector vector_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }

[[noreturn]] void refuse_vertex(const fs::path& file, const Vector& v) {
  throw InputError(file.string(), formatted("a vertex is at ({}, {}, {}), which is not finite", v[0], v[1], v[2]),
                   kAgain);
}

/// Checks what cutting polygons relies on. Returns whether there are any to cut.
bool check_polygons(const aiScene& scene, const fs::path& file) {
  bool has_polygons = false;
  for (const aiMesh* piece : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiVector3D& vertex : std::span(piece->mVertices, piece->mNumVertices))
      if (!is_finite(vector_of(vertex))) refuse_vertex(file, vector_of(vertex));
    for (const aiFace& polygon : std::span(piece->mFaces, piece->mNumFaces)) {
      has_polygons = has_polygons || polygon.mNumIndices > 3;
      for (const unsigned index : std::span(polygon.mIndices, polygon.mNumIndices)) {
        if (index < piece->mNumVertices) continue;
        throw InputError(
            file.string(),
            formatted("a face has vertex {}, and there are {}, counted from 0", int(index), piece->mNumVertices),
            kAgain);
      }
    }
  }
  return has_polygons;
}

/// Assimp holds floats, whose steps grow with the distance from the file's origin.
void warn_of_distance(const aiScene& scene, const fs::path& file, Diagnostics& diagnostics) {
  Bounds bounds;
  for (const aiMesh* piece : std::span(scene.mMeshes, scene.mNumMeshes))
    for (const aiVector3D& v : std::span(piece->mVertices, piece->mNumVertices))
      bounds.add({{v.x, v.y, v.z}, {v.x, v.y, v.z}});
  const double distance = length(bounds.low + bounds.high) / 2;
  const double rounding = distance * kEpsilon<float> / 2;
  if (rounding > 1e-4 * length(bounds.high - bounds.low))
    diagnostics.warn(file.string(),
                     formatted("It lies {:.3g} of its units from its own origin, so its vertices may be off by {:.2g}.",
                               distance, rounding),
                     "Export it about its middle, and place it with `position`.");
}

/// Empty unless all vertices have one colour.
std::string common_color(const aiMesh& piece) {
  if (!piece.HasVertexColors(0)) return "";
  const std::span colors(piece.mColors[0], piece.mNumVertices);
  const auto rgb = [](const aiColor4D& color) { return Vector{color.r, color.g, color.b}; };
  return std::ranges::count(colors, rgb(colors[0]), rgb) == std::ssize(colors) ? color_text(rgb(colors[0])) : "";
}

/// Gathers the pieces that Assimp's nodes hold into one mesh.
class Flattener {
 public:
  Flattener(const aiScene& scene, const Screened& screened) : scene_(scene), screened_(screened) {
    mesh_.unit_mm = screened.unit_mm;
    mesh_.triangles.reserve(screened.triangles);
    mesh_.face_of.reserve(screened.triangles);
    add(*scene.mRootNode, {});
  }

  Mesh take() {
    if (mesh_.faces.size() == 1) mesh_.face_of = {};
    return std::move(mesh_);
  }

 private:
  void add(const aiNode& node, const MeshPlacement& outer) {
    const aiMatrix4x4& m = node.mTransformation;
    const MeshPlacement placement =
        outer * MeshPlacement{{{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}}}, {m.a4, m.b4, m.c4}};
    const std::size_t first_vertex = mesh_.vertices.size(), first_triangle = mesh_.triangles.size();
    for (const unsigned piece : std::span(node.mMeshes, node.mNumMeshes)) add(*scene_.mMeshes[piece], node);
    placement.apply(mesh_, first_vertex, first_triangle);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add(*child, placement);
  }

  void add(const aiMesh& piece, const aiNode& node) {
    if (piece.mNumFaces == 0) return;
    const std::uint32_t face = face_of(piece, node), first = mesh_.vertices.size();
    for (const aiVector3D& vertex : std::span(piece.mVertices, piece.mNumVertices))
      mesh_.vertices.push_back(vector_of(vertex));
    if (screened_.may_have_normals && piece.HasNormals()) {
      mesh_.normals.resize(first);
      for (const aiVector3D& normal : std::span(piece.mNormals, piece.mNumVertices))
        mesh_.normals.push_back(vector_of(normal));
    }
    for (const aiFace& polygon : std::span(piece.mFaces, piece.mNumFaces)) {
      const unsigned* corners = polygon.mIndices;
      if (polygon.mNumIndices == 3)
        mesh_.triangles.push_back({first + corners[0], first + corners[1], first + corners[2]});
    }
    mesh_.face_of.resize(mesh_.triangles.size(), face);
  }

  std::uint32_t face_of(const aiMesh& piece, const aiNode& node) {
    const auto number = [](const aiString& name) { return number_in<std::size_t>(name.C_Str()).value_or(0); };
    const bool by_material = !screened_.materials.empty();
    const std::pair key(screened_.nodes.size() == 1 ? 0 : number(node.mName),
                        by_material ? number(scene_.mMaterials[piece.mMaterialIndex]->GetName()) : 0);
    const auto [found, is_new] = faces_.try_emplace(key, mesh_.faces.size());
    if (!is_new) return found->second;
    MeshFace& face = mesh_.faces.emplace_back(screened_.nodes.at(key.first));
    if (by_material) {
      face.name = screened_.materials.at(key.second).name;
      face.color = screened_.materials.at(key.second).color;
    }
    if (screened_.extension == std::string_view("ply")) face.color = common_color(piece);
    return found->second;
  }

  const aiScene& scene_;
  const Screened& screened_;
  Mesh mesh_{.faces{}};
  std::map<std::pair<std::size_t, std::size_t>, std::uint32_t> faces_;
};

Mesh import_screened(Screened screened, const fs::path& file, Diagnostics& diagnostics) {
  if (screened.triangles == 0) return {};
  Assimp::Importer importer;
  const aiScene* scene =
      importer.ReadFileFromMemory(screened.bytes.data(), screened.bytes.size(), 0, screened.extension);
  std::string().swap(screened.bytes);
  const bool has_polygons = scene != nullptr && check_polygons(*scene, file);
  if (has_polygons) scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  if (!scene || !scene->mRootNode)
    throw InputError(file.string(), formatted("it cannot be read ({:.200})", importer.GetErrorString()), kAgain);

  warn_of_distance(*scene, file, diagnostics);
  Mesh mesh = Flattener(*scene, screened).take();
  if (mesh.triangles.size() != screened.triangles) {
    const std::string counts = formatted("{} of its {} triangles", mesh.triangles.size(), screened.triangles);
    if (!has_polygons) throw InputError(file.string(), formatted("only {} have valid corners", counts), kAgain);
    diagnostics.warn(file.string(),
                     formatted("Some polygons cross themselves or repeat a corner, so it gives only {}.", counts),
                     "Export it as triangles.");
  }
  if (!mesh.normals.empty() &&
      (mesh.normals.size() != mesh.vertices.size() || !std::ranges::all_of(mesh.normals, is_finite))) {
    diagnostics.note(file.string(), "Some vertices have no normal, so none is used.");
    mesh.normals = {};
  }
  return mesh;
}

Mesh read_by_extension(const fs::path& file, std::string_view named_at, std::optional<double> tolerance_mm,
                       Diagnostics& diagnostics) {
  const auto bytes = [&] { return read_whole(file, named_at); };
  if (cad_format(file))
    return read_cad(file, bytes(), named_at, tolerance_mm.value_or(kUsualChordTolerance), diagnostics);
  if (tolerance_mm) diagnostics.note(file.string(), "It is made of triangles already, so the tolerance is not used.");
  const auto is = [name = upper_case(file.filename().string())](const char* end) { return name.ends_with(end); };
  if (is(".MESH.ZST")) return read_stored_mesh(file, named_at, diagnostics);
  if (is(".STL")) return import_screened(screen_stl(file, bytes()), file, diagnostics);
  if (is(".OBJ")) return import_screened(screen_obj(file, bytes(), diagnostics), file, diagnostics);
  if (is(".PLY")) return import_screened(screen_ply(file, bytes(), diagnostics), file, diagnostics);
  if (is(".GLTF") || is(".GLB")) return import_screened(screen_gltf(file, bytes(), diagnostics), file, diagnostics);
  throw InputError(named_at, formatted("{} is not a known kind of mesh", file.string()),
                   "Give a file that ends in .step, .stp, .iges, .igs, .stl, .obj, .ply, .gltf, .glb or .mesh.zst");
}

}  // namespace

Mesh read_mesh(const fs::path& file, std::string_view named_at, std::optional<double> tolerance_mm,
               Diagnostics& diagnostics) {
  Mesh mesh = read_by_extension(file, named_at, tolerance_mm, diagnostics);
  if (mesh.triangles.empty())
    throw InputError(file.string(), "it has no triangles", "Check that it is whole, and that it holds surfaces");
  if (const auto bad = std::ranges::find_if_not(mesh.vertices, is_finite); bad != mesh.vertices.end())
    refuse_vertex(file, *bad);
  return mesh;
}

}  // namespace fulgor
