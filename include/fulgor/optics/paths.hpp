// The ways by which light reached a detector.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/mesh.hpp"

namespace fulgor::optics {

/// In W, with one standard error.
struct Estimate {
  double power = 0;
  double error = 0;
};

enum class EventKind : std::uint8_t { reflect, transmit, scatter, diffract };

struct PathEvent {
  std::string face;  ///< "OBJECT.FACE". All copies of an object share their names. "OBJECT.bulk" is its inside.
  EventKind kind = EventKind::reflect;
  int order = 0;     ///< Of diffraction.
  std::string part;  ///< The part of a mesh or a CAD model that the face is of, if its file names one.
};

/// The corners of one ray, in the scene's coordinates.
using Polyline = std::vector<Vector>;

/// A path's map has this many columns and as many rows, over the whole detector.
constexpr int kPathMapSide = 16;

struct LightPath : Estimate {
  std::string source;             ///< Its name, or else its number from 1.
  std::vector<PathEvent> events;  ///< From the source on. The arrival is not among them.
  int ghost_order = 0;            ///< Its events that were not intended, other than scatter.
  int scatter_order = 0;
  std::vector<float> map;                 ///< Its shares of `power`, row by row as in the detector's maps.
  std::optional<double> peak_irradiance;  ///< Only `explain` gives it.
  std::vector<Polyline> rays;             ///< A few, for the strongest paths.
  double peak_error = 0;
};

/// "reflected at lens.6, reflected at lens.1": all its events but transmissions, of which it gives the count.
std::string outline_of(const LightPath& path);

struct PathTable {
  std::vector<LightPath> paths;  ///< Strongest first.
  Estimate other;                ///< The light of paths that are not among those.
  /// These three cover `other` too. The last order that can be told apart, 15, holds the higher ones as well.
  std::map<std::string, Estimate> by_last_scatter;
  std::vector<Estimate> by_ghost_order, by_scatter_order;
};

}  // namespace fulgor::optics
