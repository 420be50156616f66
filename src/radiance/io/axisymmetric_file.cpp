#include "radiance/io/axisymmetric_file.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/format.hpp"
#include "core/sort_distinct.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/text/column_units.hpp"

namespace fulgor {
namespace {

constexpr double kMinSectors = 48, kMaxSectors = 360;
/// How far a corner may lie outside its circle, as a share of the radial step there.
constexpr double kLargestBulge = 0.1;
constexpr std::string_view kFullGrid =
    "Give one row for every pair of r and z, and write each value alike in all its rows";

/// A column of r or z.
struct GridAxis {
  const NumberTable::Column* column;
  double scale;                ///< To the scene's unit.
  std::vector<double> levels;  ///< Its values, each once and rising.

  [[nodiscard]] std::size_t level_of(std::size_t row) const {
    return std::ranges::lower_bound(levels, column->values[row]) - levels.begin();
  }
};

/// The length in mm of the unit in a heading such as "r (cm)" or "r_cm", or `plain` if it has none.
std::optional<double> axis_unit(const std::string& heading, char letter, double plain) {
  const std::vector<std::string> words = words_of(heading);
  if (words.empty() || words[0] != upper_case({&letter, 1})) return std::nullopt;
  if (words.size() == 1) return plain;
  for (std::size_t i = 0; i < kLengthUnitNames.size(); ++i)
    if (words.size() == 2 && words[1] == upper_case(kLengthUnitNames[i])) return millimetres_in(LengthUnit(i));
  return std::nullopt;
}

GridAxis grid_axis(const NumberTable& table, char letter, double unit_mm) {
  std::vector<GridAxis> found;
  std::vector<std::string> headings;
  for (const NumberTable::Column& column : table.columns) {
    headings.push_back(in_quotes(column.name));
    if (const auto unit = axis_unit(column.name, letter, unit_mm)) found.push_back({&column, *unit / unit_mm});
  }
  // Beside z, a capital Z is the mixture fraction.
  const auto is_capital = [&](const GridAxis& axis) { return !axis.column->name.starts_with(letter); };
  if (!std::ranges::all_of(found, is_capital)) std::erase_if(found, is_capital);
  if (found.size() != 1) {
    throw InputError(table.header_place,
                     formatted("{} of the columns {} are {}", found.size(), listed(headings), letter),
                     formatted("Name one `{0}`, or `{0} (cm)` with a unit of mm, m, cm, um or in", letter));
  }
  GridAxis& axis = found[0];
  if (words_of(axis.column->name).size() == 1) unit_of(table, *axis.column, "", measure_of_length(unit_mm));
  axis.levels = axis.column->values;
  sort_distinct(axis.levels);
  if (axis.levels.size() < 2)
    throw InputError(table.file, formatted("{} is {} in every row", letter, axis.levels[0]), "Give two values or more");
  return std::move(axis);
}

/// The table's rows in the order of z, and then r.
std::vector<std::size_t> grid_rows(const NumberTable& table, const GridAxis& r, const GridAxis& z) {
  const std::size_t width = r.levels.size();
  std::vector<std::pair<std::size_t, std::size_t>> nodes;
  nodes.reserve(table.lines.size());
  for (std::size_t row = 0; row < table.lines.size(); ++row)
    nodes.emplace_back(z.level_of(row) * width + r.level_of(row), row);
  std::ranges::sort(nodes);
  const auto words = [&](std::size_t node) {
    return formatted("r = {} and z = {}", r.levels[node % width], z.levels[node / width]);
  };
  std::vector<std::size_t> rows;
  for (const auto& [node, row] : nodes) {
    if (node > rows.size()) break;
    if (node < rows.size()) {
      throw InputError(table.place(row), formatted("{} are on line {} too", words(node), table.lines[rows.back()]),
                       kFullGrid);
    }
    rows.push_back(row);
  }
  if (rows.size() < width * z.levels.size())
    throw InputError(table.file, formatted("no row has {}", words(rows.size())), kFullGrid);
  return rows;
}

/// A polygon of a circle's area, whose sides span the angle a, has its corners a^2 / 12 of the radius outside it.
std::uint32_t sectors_for(const std::vector<double>& radii) {
  double steps = 0;
  for (std::size_t i = 1; i < radii.size(); ++i) steps = std::max(steps, radii[i] / (radii[i] - radii[i - 1]));
  const double sectors = 2 * std::numbers::pi * std::sqrt(steps / (12 * kLargestBulge));
  return 4 * std::uint32_t(std::ceil(std::clamp(sectors, kMinSectors, kMaxSectors) / 4));
}

/// Numbers the points: layer by layer, and in each ring by ring. A ring on the axis has one point.
struct Rings {
  std::uint32_t count, layers, sectors;
  bool has_axis;

  [[nodiscard]] std::uint32_t size_of(std::uint32_t ring) const { return has_axis && ring == 0 ? 1 : sectors; }
  [[nodiscard]] std::uint32_t start_of(std::uint32_t ring) const {
    return ring == 0 ? 0 : size_of(0) + (ring - 1) * sectors;
  }
  [[nodiscard]] std::uint32_t point(std::uint32_t layer, std::uint32_t ring, std::uint32_t sector) const {
    return layer * start_of(count) + start_of(ring) + sector % size_of(ring);
  }
};

void add_ring_cells(const Rings& rings, std::uint32_t layer, std::uint32_t ring, CellMesh& mesh) {
  const bool is_wedge = rings.size_of(ring) == 1;
  for (std::uint32_t sector = 0; sector < rings.sectors; ++sector) {
    mesh.kinds.push_back(is_wedge ? CellKind::wedge : CellKind::hexahedron);
    for (const std::uint32_t level : {layer, layer + 1}) {
      mesh.corners.insert(mesh.corners.end(), {rings.point(level, ring, sector), rings.point(level, ring + 1, sector),
                                               rings.point(level, ring + 1, sector + 1)});
      if (!is_wedge) mesh.corners.push_back(rings.point(level, ring, sector + 1));
    }
  }
}

/// Gives the mesh without fields, and the row of each point.
std::pair<CellMesh, std::vector<std::size_t>> revolved(const NumberTable& table, const GridAxis& r, const GridAxis& z) {
  const std::vector<std::size_t> rows = grid_rows(table, r, z);
  const Rings rings{std::uint32_t(r.levels.size()), std::uint32_t(z.levels.size()), sectors_for(r.levels),
                    r.levels[0] == 0};
  if (6 * rows.size() * rings.sectors > kMostTetrahedra) {
    throw InputError(table.file,
                     formatted("its {} rows, in {} sectors, make more than {} tetrahedra", rows.size(), rings.sectors,
                               kMostTetrahedra),
                     "Give a coarser grid");
  }
  const double angle = 2 * std::numbers::pi / rings.sectors;
  const double stretch = std::sqrt(angle / std::sin(angle));  // It gives a polygon the area of its circle.
  CellMesh mesh;
  std::vector<std::size_t> row_of;
  for (std::uint32_t layer = 0; layer < rings.layers; ++layer) {
    for (std::uint32_t ring = 0; ring < rings.count; ++ring) {
      const double radius = r.levels[ring] * r.scale * stretch, height = z.levels[layer] * z.scale;
      for (std::uint32_t sector = 0; sector < rings.size_of(ring); ++sector)
        mesh.points.push_back({radius * std::cos(sector * angle), radius * std::sin(sector * angle), height});
      row_of.resize(mesh.points.size(), rows[layer * rings.count + ring]);
      if (layer > 0 && ring > 0) add_ring_cells(rings, layer - 1, ring - 1, mesh);
    }
  }
  return {std::move(mesh), std::move(row_of)};
}

}  // namespace

bool is_axisymmetric(const NamedFile& file) {
  return is_spelt(upper_case(file.path.extension().string()), ".CSV,.TSV,.TXT");
}

CellMesh read_axisymmetric(const NamedFile& file) {
  const NumberTable table = read_number_table(file.path, file.named_at, file.diagnostics);
  if (table.header_place.empty())
    throw InputError(table.file, "no line names every column",
                     "Put a line such as `r,z,temperature,CO` above the numbers");
  const GridAxis r = grid_axis(table, 'r', file.unit_mm), z = grid_axis(table, 'z', file.unit_mm);
  if (r.levels[0] < 0) {
    const std::size_t row = std::ranges::min_element(r.column->values) - r.column->values.begin();
    throw InputError(table.place(row), formatted("r is {}", r.levels[0]), "Give one side of the axis, with r from 0");
  }
  if (r.levels[0] > 0) {
    file.diagnostics.warn(table.file, formatted("Its least r is {}, so it is hollow.", r.levels[0]),
                          "To fill it, add rows with r = 0.");
  }
  auto [mesh, row_of] = revolved(table, r, z);
  mesh.file = table.file;
  for (const std::size_t row : row_of) mesh.lines.push_back(table.lines[row]);
  for (const NumberTable::Column& column : table.columns) {
    if (&column == r.column || &column == z.column) continue;
    const auto [field, is_new] = mesh.point_fields.try_emplace(column.name);
    if (!is_new) {
      throw InputError(table.header_place, formatted("two columns are named {}", in_quotes(column.name)),
                       "Rename or remove one");
    }
    field->second.reserve(row_of.size());
    for (const std::size_t row : row_of) field->second.push_back(column.values[row]);
  }
  return std::move(mesh);
}

}  // namespace fulgor
