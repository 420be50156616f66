// Arrays in place of files. The package has given them their shapes, and the solvers check their values.
#include <numeric>

#include "documents.hpp"
#include "parts.hpp"

namespace fulgor::python {
namespace {

using Triangle = std::array<std::uint32_t, 3>;
using Fields = std::map<std::string, Column<double>>;

Bulk bulk_of(BulkData data) { return {std::make_shared<BulkData>(std::move(data))}; }

std::vector<double> numbers(const Column<double>& column) { return values_of<double>(column); }

std::map<std::string, std::vector<double>> numbers(const Fields& fields) {
  std::map<std::string, std::vector<double>> named;
  for (const auto& [name, column] : fields) named[name] = numbers(column);
  return named;
}

radiance::GasTable gas_table(const Fields& states, const Fields& mole_fractions) {
  auto columns = numbers(states);
  return {columns["temperature"], columns["pressure"], columns["absorption"], columns["soot"], numbers(mole_fractions)};
}

CellMesh cell_mesh(const Rows<double, 3>& points, const std::vector<Rows<std::uint32_t>>& blocks) {
  const std::map<std::size_t, CellKind> kinds{
      {4, CellKind::tetrahedron}, {5, CellKind::pyramid}, {6, CellKind::wedge}, {8, CellKind::hexahedron}};
  CellMesh mesh{values_of<Vector>(points)};
  for (const Rows<std::uint32_t>& cells : blocks) {
    mesh.kinds.insert(mesh.kinds.end(), cells.shape(0), kinds.at(cells.shape(1)));
    mesh.corners.insert(mesh.corners.end(), cells.data(), cells.data() + cells.size());
  }
  return mesh;
}

void bind_light_data(nb::module_& module) {
  using namespace optics;
  module.def("mesh", [](const Rows<double, 3>& vertices, const Rows<std::uint32_t, 3>& triangles,
                        const Rows<double, 3>& normals) {
    return bulk_of(Mesh{values_of<Vector>(vertices), values_of<Vector>(normals), values_of<Triangle>(triangles)});
  });
  module.def("ray_set", [](const Rows<float, sizeof(StoredRay) / sizeof(float)>& rays) {
    return bulk_of(RaySet{values_of<StoredRay>(rays)});
  });
  module.def("picture", [](const Rows<float>& values) {
    return bulk_of(Picture{std::int64_t(values.shape(1)), std::int64_t(values.shape(0)), values_of<float>(values)});
  });
  module.def("poses", [](const Rows<float, 3>& positions, const Rows<float, 4>& orientations) {
    return bulk_of(Poses{.positions = values_of<std::array<float, 3>>(positions),
                         .orientations = values_of<std::array<float, 4>>(orientations)});
  });
}

void bind_volume_data(nb::module_& module) {
  using namespace radiance;
  module.def("cells", [](const Rows<double, 3>& points, const std::vector<Rows<std::uint32_t>>& blocks,
                         const Fields& point_fields, const Fields& cell_fields) {
    CellMesh mesh = cell_mesh(points, blocks);
    mesh.point_fields = numbers(point_fields);
    mesh.cell_fields = numbers(cell_fields);
    return bulk_of(std::move(mesh));
  });
  module.def("soup", [](const Rows<double, 3>& vertices, const Rows<std::uint32_t, 3>& triangles,
                        const Column<std::int64_t>& front, const Column<std::int64_t>& back) {
    return bulk_of(Soup{values_of<Vector>(vertices), values_of<Triangle>(triangles), values_of<std::int64_t>(front),
                        values_of<std::int64_t>(back)});
  });
  module.def("regions", [](const Column<std::int64_t>& ids, const Fields& states, const Fields& mole_fractions) {
    return bulk_of(Regions{gas_table(states, mole_fractions), values_of<std::int64_t>(ids)});
  });
  module.def("atmosphere", [](const Column<double>& altitudes, const Fields& states, const Fields& mole_fractions) {
    return bulk_of(AtmosphereProfile{gas_table(states, mole_fractions), numbers(altitudes)});
  });
  module.def("sight_lines", [](const Rows<double, sizeof(SightLine) / sizeof(double)>& rays) {
    return bulk_of(RayList{values_of<SightLine>(rays)});
  });
}

void bind_spectral_data(nb::module_& module) {
  using namespace radiance;
  module.def("curve", [](const Column<double>& points, const Column<double>& values) {
    return bulk_of(Curve{numbers(points), numbers(values)});
  });
  module.def("partition_sums", [](const Column<double>& temperatures, const Column<double>& sums) {
    return bulk_of(PartitionSums{numbers(temperatures), numbers(sums)});
  });
  module.def("cross_sections", [](const Column<double>& points, const Column<double>& temperatures,
                                  const Column<double>& pressures, const Column<double>& values) {
    return bulk_of(AbsorptionTable{numbers(points), numbers(temperatures), numbers(pressures), numbers(values)});
  });
  module.def("lines", [](const Rows<double, 7>& parameters, const Rows<std::int32_t, 2>& molecules) {
    LineList list;
    list.lines.reserve(parameters.shape(0));
    for (std::size_t i = 0; i < std::min(parameters.shape(0), molecules.shape(0)); ++i) {
      const auto rounded = [&](int column) { return float(parameters(i, column)); };
      list.lines.push_back({parameters(i, 0), parameters(i, 1), parameters(i, 2), rounded(3), rounded(4), rounded(5),
                            rounded(6), molecules(i, 0), molecules(i, 1)});
    }
    return bulk_of(std::move(list));
  });
}

}  // namespace

void bind_bulk_data(nb::module_& module) {
  nb::class_<Bulk>(module, "Bulk");  // NOLINT(bugprone-unused-raii): making it registers the type.
  bind_light_data(module);
  bind_volume_data(module);
  bind_spectral_data(module);
}

}  // namespace fulgor::python
