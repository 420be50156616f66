#include "optics/lens/lenslets.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "optics/lens/wall.hpp"
#include "optics/limits.hpp"

namespace fulgor::optics {
namespace {

bool can_repeat(const PlacedSurface& surface) {
  const LensSurface& row = *surface.row;
  const bool is_plain = !row.mirror && !row.size && !row.is_virtual && row.mount_diameter == 0 &&
                        row.tilt == Vector{} && row.decenter == std::array{0.0, 0.0};
  return is_plain && surface.is_optical() && surface.rim > 0 && (!surface.freeform || surface.freeform->is_even());
}

bool is_centred_rectangle(const std::optional<Aperture>& aperture) {
  return aperture && aperture->shape == ApertureShape::rectangle && !aperture->blocks && aperture->inner_width == 0 &&
         aperture->center == std::array{0.0, 0.0};
}

/// Along an axis with one copy, a cell is as wide as the lens's rectangular aperture, or else as the lens.
std::array<double, 2> cell_of(const Object& object, double diameter) {
  std::array cell{diameter, diameter};
  for (const std::size_t axis : {0, 1}) {
    for (const LensSurface& row : object.prescription.surfaces)
      if (is_centred_rectangle(row.aperture)) cell.at(axis) = min(cell.at(axis), row.aperture->size.at(axis));
    if (object.array->count.at(axis) > 1) cell.at(axis) = std::abs(object.array->spacing.at(axis));
  }
  return cell;
}

}  // namespace

std::optional<Object> as_lenslets(const Object& object) {
  if (object.shape.kind != ShapeKind::prescription || !object.array || object.prescription.image) return std::nullopt;
  const LensLayout layout = lay_out(object.prescription);
  if (!std::ranges::all_of(layout.surfaces, can_repeat)) return std::nullopt;
  const double diameter = 2 * std::ranges::max(layout.surfaces, {}, &PlacedSurface::rim).rim;
  const std::array<double, 2> cell = cell_of(object, diameter);
  const std::array count{object.array->count[0], object.array->count[1]};
  const bool overlaps = (count[0] > 1 && cell[0] < diameter) || (count[1] > 1 && cell[1] < diameter);
  if (!overlaps || min(cell[0], cell[1]) == 0 || max(count[0], count[1]) > kMaxLenslets) return std::nullopt;

  Object plate = object;
  plate.array->count = {1, 1, object.array->count[2]};
  for (const PlacedSurface& surface : layout.surfaces) {
    LensSurface& row = plate.prescription.surfaces[surface.number - 1];
    const bool has_land = 2 * surface.clear < std::hypot(cell[0], cell[1]);
    if (has_land && !surface.has_plane_rim()) return std::nullopt;
    row.diameter = 0;
    row.clear_diameter = has_land ? 2 * surface.clear : 0;
    row.size = {cell[0] * double(count[0]), cell[1] * double(count[1])};
    row.lenslets = count;
    if (is_centred_rectangle(row.aperture) && row.aperture->size[0] >= cell[0] && row.aperture->size[1] >= cell[1] &&
        !object.faces.contains(formatted("mask_{}", surface.number)))
      row.aperture.reset();
  }
  const LensLayout joined = lay_out(plate.prescription);
  for (std::size_t i = 1; i < joined.surfaces.size(); ++i)
    if (crossing_radius(joined.surfaces[i - 1], joined.surfaces[i])) return std::nullopt;
  return plate;
}

}  // namespace fulgor::optics
