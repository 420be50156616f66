// The light that a lens was designed for, as rays that are traced sequentially.
#pragma once

#include <vector>

#include "optics/design/pupil.hpp"

namespace fulgor::optics {

/// Room around the beam's footprint, for a part whose size the file leaves open.
constexpr double kClearance = 1.05;

/// The outermost rays. At the very edge they would pass or fail an aperture of the pupil's size by rounding.
constexpr double kPupilEdge = 1 - 1e-7;

struct DesignRay {
  Line<double> start;  ///< At the object, or in the pupil.
  double wavelength;
  int field;     ///< Counted from 0, which is the central one.
  double share;  ///< Of that field's light. It is 0 for the chief ray and the rays at the pupil's edge.
  std::vector<Line<double>> path;  ///< On each surface, and on the image.
  int stopped_at = 0;              ///< The number of the first surface whose aperture stops it, or 0.
};

using DesignBeam = std::vector<DesignRay>;

/// Whether the design has one axis of symmetry, and is used about that.
bool is_symmetric(const LensDesign& design);

/// The rays of one field, at the design's primary, shortest and longest wavelength. Those that miss a surface or are
/// totally reflected are left out.
DesignBeam beam_of(const LensDesign& design, const Materials& materials, const Pencil& pencil, int field = 0,
                   const DesignField& vignetting = {});

/// Those of the central field, and then of all the design's fields.
DesignBeam design_beam(const LensDesign& design, const Materials& materials);

/// Where the rays that pass every aperture meet surface `number`, in its frame. The image is the one after the last.
std::vector<Point> footprint(const LensLayout& layout, const DesignBeam& beam, int number, bool central_only = false);

/// The ellipse along the axes that holds the points, `clearance` times as wide. It is a circle if that is nearly as
/// small, and about the vertex if that is too.
Aperture ellipse_around(const std::vector<Point>& points, double clearance);

double radius_around(const std::vector<Point>& points);

/// How far along its direction light must start from `ray.origin` to be ahead of all the lens's parts. It is negative.
double start_before(const LensLayout& layout, const Line<double>& ray);

/// Whether the light of a finite object meets the lens before it has come to a point.
bool is_object_virtual(const LensDesign& design, const LensLayout& layout, const DesignRay& ray);

}  // namespace fulgor::optics
