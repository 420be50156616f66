#include "geometry/facets.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/cap.hpp"
#include "geometry/patch_offset.hpp"

namespace fulgor {
namespace {

bool is_plain_rectangle(const Patch& patch) {
  if (!is_flat(patch) || !patch.outline || !patch.trims.empty()) return false;
  const Outline<double>& outline = *patch.outline;
  const double corner = std::hypot(std::abs(outline.center_x) + 1 / outline.per_half_width,
                                   std::abs(outline.center_y) + 1 / outline.per_half_height);
  return outline.rectangular != 0 && outline.inverted == 0 && outline.inner_squared == 0 &&
         corner <= patch.radius * (1 + 1e-12);
}

/// As many for a full turn of the meridian as there are steps round the axis, and a quarter of those at least.
int rings_of_toroid(const Patch& toroid, int around) {
  const double turns = std::abs(toroid.meridian->turn) / (2 * kPi<double>);
  return turns > 0 ? int(std::ceil(around * max(turns, 0.25))) : 1;
}

class Faceter {
 public:
  Faceter(const Patch& patch, std::uint32_t face, int around, Triangulation& made)
      : patch_(patch),
        face_(face),
        // A rectangle's corners must be among the steps.
        around_(patch.outline && patch.outline->rectangular != 0 ? (around + 7) / 8 * 8 : around),
        made_(made) {}

  void add() {
    if (patch_.kind == PatchKind::cone) {
      add_band(1, [&](Point out, double t) {
        return within_trims(
            patch_, out * std::lerp(patch_.end_radius, patch_.radius, t) + Point{0, 0, patch_.length * (1 - t)});
      });
    } else if (patch_.kind == PatchKind::sphere) {
      const int rings = max(around_ / 2, 2);
      add_band(rings, [&](Point out, double t) {
        const double r = t < 1 ? std::sin(kPi<double> * t) : 0;
        return (out * r + Point{0, 0, std::cos(kPi<double> * t)}) * patch_.radius;
      });
    } else if (patch_.kind == PatchKind::toroid) {
      add_band(rings_of_toroid(patch_, around_), [&](Point out, double t) {
        const auto [r, z] = meridian_at(patch_, 1 - t);
        return out * r + Point{0, 0, z};
      });
    } else if (!patch_.trims.empty()) {
      add_grid(around_, 1, [&](Point p) { return within_trims(patch_, p); });
    } else if (is_rectangular(patch_)) {
      add_grid(around_, around_, [&](Point p) { return Point{p.x, p.y, sag_at(patch_, p.x, p.y).z}; });
    } else if (is_plain_rectangle(patch_)) {
      add_rectangle(*patch_.outline);
    } else if (!patch_.outline) {
      add_cap_band({0, 0, 1 / patch_.radius, 1 / patch_.radius}, patch_.inner_radius / patch_.radius, 1);
    } else if (const double inner = std::sqrt(patch_.outline->inner_squared); patch_.outline->inverted == 0) {
      add_cap_band(*patch_.outline, inner, 1);
    } else {
      add_cap_band(*patch_.outline, 1, kFar<double>);
      if (inner > 0) add_cap_band(*patch_.outline, 0, inner);
    }
  }

 private:
  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto differ = [&](std::uint32_t i, std::uint32_t j) {
      return length(made_.vertices[i] - made_.vertices[j]) > 0;
    };
    if (!(differ(a, b) && differ(b, c) && differ(c, a))) return;
    made_.triangles.push_back({a, b, c});
    made_.face_of.push_back(face_);
  }

  void add_rectangle(const Outline<double>& outline) {
    const auto first = std::uint32_t(made_.vertices.size());
    for (const auto& [u, v] : {std::pair{-1, -1}, {-1, 1}, {1, 1}, {1, -1}})
      made_.vertices.push_back(patch_.pose.to_parent(
          {outline.center_x + u / outline.per_half_width, outline.center_y + v / outline.per_half_height, 0}));
    add_triangle(first, first + 1, first + 2);
    add_triangle(first, first + 2, first + 3);
  }

  /// For a cap that fills its bounds in x and y. `onto_face` takes a point of the xy plane.
  template <class OntoFace>
  void add_grid(int columns, int rows, const OntoFace& onto_face) {
    const auto first = std::uint32_t(made_.vertices.size());
    const Point half = bounds_of(patch_).half;
    const auto at = [&](double column, double row) {
      return patch_.pose.to_parent(onto_face({half.x * (2 * column / columns - 1), half.y * (2 * row / rows - 1), 0}));
    };
    const auto vertex = [&](int column, int row) { return first + std::uint32_t(column * (rows + 1) + row); };
    for (int column = 0; column <= columns; ++column)
      for (int row = 0; row <= rows; ++row) made_.vertices.push_back(at(column, row));
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row) {
        if (patch_.freeform && !within_limits(patch_, at(column + 0.5, row + 0.5))) continue;
        add_triangle(vertex(column, row), vertex(column, row + 1), vertex(column + 1, row + 1));
        add_triangle(vertex(column, row), vertex(column + 1, row + 1), vertex(column + 1, row));
      }
    }
  }

  /// `at` takes a unit vector in the xy plane and a share from 0 to 1. Side 0 is +z if the share runs outwards.
  template <class At>
  void add_band(int rings, const At& at) {
    const auto first = std::uint32_t(made_.vertices.size());
    for (int step = 0; step < around_; ++step) {
      const Point out = turned_about(2, 360.0 * step / around_).axes.x;
      for (int ring = 0; ring <= rings; ++ring)
        made_.vertices.push_back(patch_.pose.to_parent(at(out, double(ring) / rings)));
    }
    const auto vertex = [&](int step, int ring) { return first + std::uint32_t(step % around_ * (rings + 1) + ring); };
    for (int step = 0; step < around_; ++step) {
      for (int ring = 0; ring < rings; ++ring) {
        add_triangle(vertex(step, ring), vertex(step, ring + 1), vertex(step + 1, ring + 1));
        add_triangle(vertex(step, ring), vertex(step + 1, ring + 1), vertex(step + 1, ring));
      }
    }
  }

  /// The part within the rim of what lies between two multiples of an outline.
  void add_cap_band(const Outline<double>& outline, double from, double to) {
    const Point center{outline.center_x, outline.center_y, 0};
    // Rings crowd towards the rim, where a deep cap is steep.
    add_band(is_flat(patch_) ? 1 : max(around_ / 4, 1), [&](Point out, double t) {
      if (outline.rectangular != 0) out = out * (1 / max(std::abs(out.x), std::abs(out.y)));
      const Point along{out.x / outline.per_half_width, out.y / outline.per_half_height, 0};
      const double nearest = -dot(center, along) / dot(along, along);
      const double room = square(patch_.radius) - square(length(center + along * nearest));
      const double half_chord = std::sqrt(max(room, 0.0) / dot(along, along));
      const auto in_rim = [&](double size) { return std::clamp(size, nearest - half_chord, nearest + half_chord); };
      const double share = t < 1 ? std::cos(kPi<double> / 2 * t) : 0;
      Point p = center + along * std::lerp(in_rim(from), in_rim(to), share);
      if (room < 0) p = p * (patch_.radius / length(p));
      return Point{p.x, p.y, sag_at(patch_, p.x, p.y).z};
    });
  }

  const Patch& patch_;
  std::uint32_t face_;
  int around_;
  Triangulation& made_;
};

double faceted_area(const Patch& patch, int around) {
  Triangulation made;
  Faceter(patch, 0, around, made).add();
  double twice = 0;
  for (std::size_t i = 0; i < made.triangles.size(); ++i) twice += length(made.area_normal(i));
  return twice / 2;
}

}  // namespace

Triangulation facets_of(const Body& body, int around) {
  Triangulation made;
  for (std::uint32_t face = 0; face < body.faces.size(); ++face)
    Faceter(body.faces[face].patch, face, around, made).add();
  return made;
}

double facet_error(const Patch& patch, int around) {
  if (is_plain_rectangle(patch)) return 0;
  double sagitta = 0;
  if (patch.freeform) {
    const auto [low, high] = sag_range(patch);
    const double spacing = 2 * kPi<double> * patch.radius / around;
    // A facet may span a crease between lenslets.
    sagitta = min(high - low,
                  is_rectangular(patch) ? steepest_slope(patch) * spacing / 4 : most_bend(patch) * square(spacing) / 8);
  }
  const int rings = patch.kind == PatchKind::toroid ? rings_of_toroid(patch, around) : 0;
  for (int ring = 0; ring < rings; ++ring) {
    const auto at = [&](double share) { return patch.meridian->at((ring + share) / rings).origin; };
    sagitta = max(sagitta, std::abs(dot(at(0.5) - at(0), right_of(at(1) - at(0)))));
  }
  return 2 * (max(patch.radius, patch.end_radius) * (1 - std::cos(kPi<double> / around)) + sagitta);
}

/// Richardson extrapolation: the facets' error goes as the square of their size, so two sizes cancel it.
double area_of(const Patch& patch) { return (4 * faceted_area(patch, 256) - faceted_area(patch, 128)) / 3; }

}  // namespace fulgor
