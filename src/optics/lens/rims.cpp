#include "optics/lens/rims.hpp"

#include <utility>

#include "core/format.hpp"
#include "optics/lens/wall.hpp"

namespace fulgor::optics {

void trim_crossing_rims(Prescription& prescription, GapKind kind, Diagnostics& diagnostics) {
  LensLayout layout = lay_out(prescription);
  PlacedSurface* last_optical = nullptr;
  for (PlacedSurface& second : layout.surfaces) {
    if (!second.is_optical()) continue;
    PlacedSurface* first = std::exchange(last_optical, &second);
    if (first == nullptr || (first->after.index() != 0) != (kind == GapKind::glass)) continue;
    if (first->row->size || second.row->size) continue;
    // Only the parent surfaces of two off-axis mirrors may cross.
    if (kind == GapKind::air && (first->row->mirror || second.row->mirror)) continue;
    const double radius = crossing_radius(*first, second).value_or(0);
    if (radius == 0) continue;
    diagnostics.note("", formatted("Surfaces {} and {} meet at a diameter of {:.5g}, and end there.", first->number,
                                   second.number, 2 * radius));
    for (PlacedSurface* surface : {first, &second}) {
      LensSurface& row = prescription.surfaces[surface->number - 1];
      surface->rim = radius;
      surface->clear = min(surface->clear, radius);
      row.diameter = 2 * radius;
      if (row.clear_diameter >= row.diameter) row.clear_diameter = 0;
    }
  }
}

}  // namespace fulgor::optics
