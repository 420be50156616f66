#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCellTypeUtilities.h>
#include <vtkCompositeDataSet.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <optional>
#include <span>

#include "apps/convert-cfd/read_cells.hpp"
#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"

namespace fulgor::convert {
namespace {

using Fields = std::map<std::string, std::vector<double>>;

constexpr std::string_view kExportAgain = "Copy it again, or export it anew";

/// A type of cell whose first points are the corners of a simpler one.
struct SolidType {
  CellKind kind;
  std::size_t corners;
  bool is_curved = false;
};

/// Prisms of five and six sides count as polyhedra. Unset for a type that has no fixed corners.
std::optional<SolidType> solid_type(int type) {
  switch (type) {
    case VTK_TETRA:
      return {{CellKind::tetrahedron, 4}};
    case VTK_VOXEL:
    case VTK_HEXAHEDRON:
      return {{CellKind::hexahedron, 8}};
    case VTK_WEDGE:
      return {{CellKind::wedge, 6}};
    case VTK_PYRAMID:
      return {{CellKind::pyramid, 5}};
    case VTK_PENTAGONAL_PRISM:
      return {{CellKind::polyhedron, 10}};
    case VTK_HEXAGONAL_PRISM:
      return {{CellKind::polyhedron, 12}};
    case VTK_QUADRATIC_TETRA:
    case VTK_LAGRANGE_TETRAHEDRON:
    case VTK_BEZIER_TETRAHEDRON:
      return {{CellKind::tetrahedron, 4, true}};
    case VTK_QUADRATIC_HEXAHEDRON:
    case VTK_TRIQUADRATIC_HEXAHEDRON:
    case VTK_BIQUADRATIC_QUADRATIC_HEXAHEDRON:
    case VTK_LAGRANGE_HEXAHEDRON:
    case VTK_BEZIER_HEXAHEDRON:
      return {{CellKind::hexahedron, 8, true}};
    case VTK_QUADRATIC_WEDGE:
    case VTK_QUADRATIC_LINEAR_WEDGE:
    case VTK_BIQUADRATIC_QUADRATIC_WEDGE:
    case VTK_LAGRANGE_WEDGE:
    case VTK_BEZIER_WEDGE:
      return {{CellKind::wedge, 6, true}};
    case VTK_QUADRATIC_PYRAMID:
    case VTK_TRIQUADRATIC_PYRAMID:
      return {{CellKind::pyramid, 5, true}};
    default:
      return std::nullopt;
  }
}

bool has_no_volume(int type) {
  return std::string_view(vtkCellTypeUtilities::GetClassNameFromTypeId(type)).starts_with("vtk") &&
         vtkCellTypeUtilities::GetDimension(type) < 3;
}

/// The values at `kept`, of the `count` points or cells. An array V of several components gives V.0, V.1 and so on.
Fields fields_of(vtkFieldData& arrays, const std::vector<vtkIdType>& kept, vtkIdType count, const std::string& file) {
  Fields fields;
  for (int i = 0; i < arrays.GetNumberOfArrays(); ++i) {
    vtkDataArray* array = arrays.GetArray(i);
    if (!array || !array->GetName() || array == arrays.GetGhostArray()) continue;
    const std::string name = array->GetName();
    if (array->GetNumberOfTuples() != count) {
      throw InputError(
          file,
          formatted("the field {} has {} values where {} belong", in_quotes(name), array->GetNumberOfTuples(), count),
          kExportAgain);
    }
    const int components = array->GetNumberOfComponents();
    for (int component = 0; component < components; ++component) {
      const auto [field, is_new] = fields.try_emplace(components == 1 ? name : formatted("{}.{}", name, component));
      if (!is_new) throw InputError(file, formatted("two fields are named {}", in_quotes(field->first)), "Rename one");
      field->second.reserve(kept.size());
      for (const vtkIdType at : kept) field->second.push_back(array->GetComponent(at, component));
    }
  }
  return fields;
}

class Merger {
 public:
  explicit Merger(const std::string& file) : file_(file) {}

  void add(vtkDataSet& block) {
    const vtkIdType cell_count = block.GetNumberOfCells(), point_count = block.GetNumberOfPoints();
    if (mesh_.kinds.size() + cell_count > kMostTetrahedra || mesh_.points.size() + point_count > 4 * kMostTetrahedra) {
      throw InputError(file_, formatted("it has more than {} cells or {} points", kMostTetrahedra, 4 * kMostTetrahedra),
                       "Cut away what holds no gas, or resample it on a coarser mesh");
    }
    check_arrays(block);
    const std::size_t first_corner = mesh_.corners.size();
    is_used_.assign(point_count, false);
    is_point_.clear();
    std::vector<vtkIdType> cells, points;
    for (cell_ = 0; cell_ < cell_count; ++cell_)
      if (!is_ghost(block) && add_cell(block)) cells.push_back(cell_);
    if (cells.empty()) return;

    std::vector<std::uint32_t> numbers(point_count);
    for (vtkIdType point = 0; point < point_count; ++point) {
      if (!is_used_[point]) continue;
      numbers[point] = mesh_.points.size();
      points.push_back(point);
      block.GetPoint(point, mesh_.points.emplace_back().data());
    }
    const std::span corners = std::span(mesh_.corners).subspan(first_corner);
    for (std::size_t i = 0; i < corners.size(); ++i)
      if (is_point_[i]) corners[i] = numbers[corners[i]];
    append(mesh_.point_fields, fields_of(*block.GetPointData(), points, point_count, file_));
    append(mesh_.cell_fields, fields_of(*block.GetCellData(), cells, cell_count, file_));
  }

  CellMesh finish(Diagnostics& diagnostics) {
    if (mesh_.kinds.empty()) {
      throw InputError(
          file_, "it has no cells with volume",
          "Check that it is whole, and export the three-dimensional mesh rather than a surface or a slice");
    }
    if (curved_ > 0) {
      diagnostics.note("", formatted("{} of its cells are quadratic or of a higher order. Only their corners are used, "
                                     "for shape and for fields.",
                                     curved_));
    }
    std::vector<std::string> partial;
    drop_partial(mesh_.point_fields, mesh_.points.size(), partial);
    drop_partial(mesh_.cell_fields, mesh_.kinds.size(), partial);
    if (!partial.empty())
      diagnostics.note("", formatted("Fields that some of its blocks lack are left out: {}.", listed(partial)));
    return std::move(mesh_);
  }

 private:
  [[noreturn]] void refuse_cell(const std::string& problem, std::string_view cure = kExportAgain) const {
    throw InputError(file_, formatted("cell {}, counted from 0 in its block, {}", cell_, problem), cure);
  }

  /// VTK's accessors trust these.
  void check_arrays(vtkDataSet& block) const {
    const vtkIdType count = block.GetNumberOfCells();
    const auto fits = [&](vtkAbstractArray* array) { return array && array->GetNumberOfTuples() == count; };
    auto* grid = vtkUnstructuredGrid::SafeDownCast(&block);
    vtkUnsignedCharArray* ghosts = block.GetCellGhostArray();
    if (count > 0 &&
        ((ghosts && !fits(ghosts)) || (grid && !(grid->GetCells()->IsValid() && fits(grid->GetCellTypes())))))
      throw InputError(file_, "its lists of cells do not fit together, so it is damaged or cut off", kExportAgain);
  }

  [[nodiscard]] bool is_ghost(vtkDataSet& block) const {
    constexpr int kElsewhere =
        vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::REFINEDCELL | vtkDataSetAttributes::HIDDENCELL;
    vtkUnsignedCharArray* ghosts = block.GetCellGhostArray();
    return ghosts != nullptr && (ghosts->GetValue(cell_) & kElsewhere) != 0;
  }

  void add_count(std::size_t count) {
    mesh_.corners.push_back(count);
    is_point_.push_back(false);
  }

  void add_points(std::span<const vtkIdType> points) {
    for (const vtkIdType point : points) {
      if (point < 0 || point >= std::ssize(is_used_))
        refuse_cell(formatted("has point {}, and there are {}", point, is_used_.size()));
      is_used_[point] = true;
      mesh_.corners.push_back(point);
      is_point_.push_back(true);
    }
  }

  void add_face(std::span<const vtkIdType> points) {
    add_count(points.size());
    add_points(points);
  }

  void add_prism(std::span<const vtkIdType> corners) {
    const std::size_t sides = corners.size() / 2;
    add_count(sides + 2);
    add_face(corners.first(sides));
    add_face(corners.last(sides));
    for (std::size_t i = 0, before = sides - 1; i < sides; before = i++)
      add_face(std::array{corners[before], corners[i], corners[sides + i], corners[sides + before]});
  }

  void add_polyhedron(vtkUnstructuredGrid& grid) {
    vtkCellArray *faces = grid.GetPolyhedronFaces(), *lists = grid.GetPolyhedronFaceLocations();
    if (!faces || !lists || cell_ >= lists->GetNumberOfCells()) refuse_cell("is a polyhedron without faces");
    lists->GetCellAtId(cell_, faces_);
    add_count(faces_->GetNumberOfIds());
    for (const vtkIdType face : *faces_) {
      if (face < 0 || face >= faces->GetNumberOfCells()) refuse_cell("has a face that is missing");
      faces->GetCellAtId(face, points_);
      add_face({points_->begin(), points_->end()});
    }
    mesh_.kinds.push_back(CellKind::polyhedron);
  }

  /// Returns whether it has volume.
  bool add_cell(vtkDataSet& block) {
    const int type = block.GetCellType(cell_);
    if (auto* grid = type == VTK_POLYHEDRON ? vtkUnstructuredGrid::SafeDownCast(&block) : nullptr) {
      add_polyhedron(*grid);
      return true;
    }
    const auto solid = solid_type(type);
    if (!solid && has_no_volume(type)) return false;
    if (!solid) refuse_cell(formatted("has the VTK type {}, which is not read", type), "Export it as tetrahedra");
    block.GetCellPoints(cell_, points_);
    const std::span points(points_->begin(), points_->end());
    if (points.size() < solid->corners || (points.size() > solid->corners && !solid->is_curved))
      refuse_cell(formatted("has the VTK type {} and {} points", type, points.size()));
    if (type == VTK_VOXEL) {
      std::swap(points[2], points[3]);
      std::swap(points[6], points[7]);
    }
    solid->kind == CellKind::polyhedron ? add_prism(points) : add_points(points.first(solid->corners));
    mesh_.kinds.push_back(solid->kind);
    curved_ += solid->is_curved ? 1 : 0;
    return true;
  }

  static void append(Fields& fields, Fields more) {
    fields.merge(more);
    for (const auto& [name, values] : more) fields[name].insert(fields[name].end(), values.begin(), values.end());
  }

  static void drop_partial(Fields& fields, std::size_t size, std::vector<std::string>& names) {
    std::erase_if(fields, [&](const auto& field) {
      if (field.second.size() != size) names.push_back(in_quotes(field.first));
      return field.second.size() != size;
    });
  }

  const std::string& file_;
  CellMesh mesh_;
  std::size_t curved_ = 0;
  // These are of the block that is being added.
  vtkIdType cell_ = 0;
  std::vector<bool> is_used_;   ///< For each point.
  std::vector<bool> is_point_;  ///< For each entry of the corners, which also hold counts.
  vtkNew<vtkIdList> points_, faces_;
};

}  // namespace

CellMesh merge_blocks(vtkDataObject* data, const std::string& file, Diagnostics& diagnostics) {
  Merger merger(file);
  for (vtkDataObject* block : vtkCompositeDataSet::GetDataSets<vtkDataObject>(data)) {
    if (auto* set = vtkDataSet::SafeDownCast(block))
      merger.add(*set);
    else
      diagnostics.note("", formatted("A block of the kind {} is left out.", block->GetClassName()));
  }
  return merger.finish(diagnostics);
}

}  // namespace fulgor::convert
