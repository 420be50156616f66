// fulgor-convert-cfd: the only program that links VTK.
#include <algorithm>
#include <iostream>

#include "apps/convert-cfd/read_cells.hpp"
#include "apps/convert/request.hpp"
#include "core/format.hpp"
#include "core/words.hpp"
#include "geometry/tetrahedra.hpp"
#include "radiance/io/volume_files.hpp"

namespace fulgor::convert {
namespace {

void convert_cells(const Request& request) {
  Diagnostics diagnostics;
  const CellMesh mesh = read_with_vtk(request.input, cell_format(request.input)->family, diagnostics);
  check_cells(mesh, request.input.string());
  save(request.output, [&](const std::filesystem::path& to) { write_stored(mesh, to, diagnostics); }, diagnostics);
  std::cout << formatted("{}: points {}, cells {}\n", request.output.string(), mesh.points.size(), mesh.kinds.size());
  for (const auto& [owner, fields] : {std::pair("point", &mesh.point_fields), {"cell", &mesh.cell_fields}}) {
    for (const auto& [name, values] : *fields) {
      const auto [least, most] = std::ranges::minmax(values);
      std::cout << formatted("  {} field {}: {:g} to {:g}\n", owner, toml_string(name), least, most);
    }
  }
}

}  // namespace
}  // namespace fulgor::convert

int main(int count, char** words) {
  fulgor::convert::serve({words + 1, words + count}, fulgor::convert::convert_cells);
}
