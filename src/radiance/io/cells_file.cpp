#include <fstream>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "geometry/tetrahedra.hpp"
#include "io/mesh/converter.hpp"
#include "io/stored/stored_file.hpp"
#include "io/text/text_file.hpp"
#include "radiance/io/axisymmetric_file.hpp"
#include "radiance/io/cell_formats.hpp"
#include "radiance/io/volume_files.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;
using CellMeshFields = std::map<std::string, std::vector<double>>;

constexpr StoredKind kCellsKind{"cells"};
constexpr std::uint64_t kMaxCellMeshFields = 10'000;

void add_mesh_fields(StoredContent& content, const std::string& group, const CellMeshFields& fields) {
  std::vector<std::string> names;
  for (const auto& field : fields) names.push_back(field.first);
  content.add_texts(group, names);
  for (std::size_t i = 0; i < names.size(); ++i) content.add(formatted("{}_{}", group, i), fields.at(names[i]));
}

CellMeshFields read_mesh_fields(StoredReader& reader, const std::string& group, std::size_t size) {
  CellMeshFields fields;
  const std::vector<std::string> names = reader.read_texts(group, kMaxCellMeshFields);
  for (std::size_t i = 0; i < names.size(); ++i) reader.read(formatted("{}_{}", group, i), size, fields[names[i]]);
  return fields;
}

StoredContent cells_content(const CellMesh& mesh) {
  StoredContent content(kCellsKind);
  content.add("points", mesh.points);
  content.add("kinds", mesh.kinds);
  content.add("corners", mesh.corners);
  add_mesh_fields(content, "point_fields", mesh.point_fields);
  add_mesh_fields(content, "cell_fields", mesh.cell_fields);
  return content;
}

/// `stored` is `file` itself, or what it was converted to.
CellMesh read_stored_cells(const fs::path& stored, const NamedFile& file) {
  CellMesh mesh{.file = file.path.string()};
  const auto diagnostics = read_stored_file(stored, kCellsKind, file.named_at, [&](StoredReader& reader) {
    reader.read("points", 4 * kMostTetrahedra, mesh.points);
    reader.read("kinds", kMostTetrahedra, mesh.kinds);
    reader.read("corners", 8 * kMostTetrahedra, mesh.corners);
    mesh.point_fields = read_mesh_fields(reader, "point_fields", mesh.points.size());
    mesh.cell_fields = read_mesh_fields(reader, "cell_fields", mesh.kinds.size());
  });
  check_cells(mesh, file.path.string());
  file.diagnostics.add(diagnostics, file.path.string());
  return mesh;
}

/// Empty for a format of several files. Fails if the file cannot be read.
std::string cells_cache_key(const NamedFile& file, const CellFormat& format) {
  std::ifstream stream;
  open_file(stream, file.path, file.named_at);
  if (!format.is_one_file) return "";
  Hash hash;
  hash.add(formatted("{} {}", kConverterVersion, format.extension));
  for (std::string piece(1 << 20, 0); stream;)
    hash.add(std::string_view(piece.data(), stream.read(piece.data(), std::ssize(piece)).gcount()));
  return stream.bad() ? "" : hash.hex();
}

}  // namespace

CellMesh read_cells(const NamedFile& file) {
  if (upper_case(file.path.string()).ends_with(".CELLS.ZST")) return read_stored_cells(file.path, file);
  if (is_axisymmetric(file)) return read_axisymmetric(file);
  const CellFormat* format = cell_format(file.path);
  if (!format) {
    throw InputError(file.named_at, formatted("{} is not a known kind of cell mesh", file.path.string()),
                     formatted("Give a file that ends in {}, .csv or .cells.zst", cell_extensions()));
  }
  CellMesh mesh;
  read_converted({.file = file.path,
                  .named_at = file.named_at,
                  .extension = ".cells.zst",
                  .key = cells_cache_key(file, *format),
                  .cure = "It may be damaged: copy it again, or export it anew as .vtu"},
                 [&](const fs::path& stored) { mesh = read_stored_cells(stored, file); });
  return mesh;
}

std::string stored_name(const CellMesh& mesh) { return cells_content(mesh).name(); }

void write_stored(const CellMesh& mesh, const fs::path& file, const Diagnostics& diagnostics) {
  cells_content(mesh).write(file, diagnostics);
}

}  // namespace fulgor
