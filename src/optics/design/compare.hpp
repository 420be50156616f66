// The design beam, sent through the solid model by the tracer's own physics, and compared with its sequential trace.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "optics/design/design_beam.hpp"

namespace fulgor::optics {

/// No central obscuration of a real system takes more of its beam.
constexpr double kMaxOfBeam = 0.6;

/// Design rays that the solids do not bring to their place on the image, for one cause.
struct Obstruction {
  std::string face;             ///< What they meet instead: a face of the lens, or "image". Empty if they meet nothing.
  int due = 0;                  ///< The number of the surface that they should have met next.
  std::vector<Point> points;    ///< Where they meet `face`.
  bool is_from_behind = false;  ///< Of the image.
  std::map<int, double> shares;  ///< Of the light of each field that passes the apertures.

  [[nodiscard]] double largest_share() const;
};

struct Comparison {
  int carried = 0;      ///< The rays that arrive as they should.
  double progress = 0;  ///< The surfaces that all the rays pass before they fail, summed, with parts of gaps.
  std::vector<Obstruction> obstructions;  ///< Those of the most rays first.
  /// The rays that an aperture should stop, and that reach the image: by surface, where they pass it, in its frame.
  std::map<int, std::vector<Point>> leaks;

  [[nodiscard]] int leak_count() const;
};

/// The design's prescription has an image. Throws InputError if it cannot be made into solids.
Comparison compare_with_solids(const LensDesign& design, const Materials& materials, const DesignBeam& beam);

/// Says which faces are in the way of `beam`, and what can be done.
void report_obstructions(const LensDesign& design, const Materials& materials, const DesignBeam& beam,
                         Diagnostics& diagnostics);

/// The same for the beam of all the design's fields. That it cannot be made into solids is a warning too.
void check_solids(const LensDesign& design, const Materials& materials, Diagnostics& diagnostics);

}  // namespace fulgor::optics
