// The scene that shows a lens's ghosts, for those who have only the lens file.
#pragma once

#include <optional>
#include <variant>

#include "optics/design/design.hpp"

namespace fulgor::optics {

struct BareGlass {};
struct QuarterWaveMgF2 {};

struct GhostStudy {
  std::optional<double>
      field;  ///< Degrees towards +y. Unset: the axis or, if that is not in the design, its nearest field.
  std::variant<BareGlass, QuarterWaveMgF2, double>
      coating;  ///< Or a fixed reflectance. For faces between glass and air.
  std::optional<double> sensor_reflect;
  std::optional<double> wavelength;     ///< nm, in place of the design's.
  std::optional<double> object_height;  ///< mm towards +y, in place of `field`.
};

/// Adds the lens, its detector and 1 W in its entrance pupil to a scene in mm that holds the design's materials.
/// It sets `min_power` so that every two-bounce ghost is split, and adds a note for each assumption.
void add_ghost_study(LensDesign design, const GhostStudy& study, Scene& scene);

}  // namespace fulgor::optics
