// How finely a curved shape is cut into triangles.
#pragma once

#include <cstdint>
#include <optional>

#include "core/kernel/scalar.hpp"

namespace fulgor {

/// Whether a solver meets the triangles of a shape, or its true surfaces. Coarser triangles then serve.
enum class Faces : std::uint8_t { facets, true_surfaces };

struct Tessellation {
  /// How far a facet may lie from its surface or, with true surfaces, an outline from the true one.
  std::optional<double> tolerance;
  Faces faces = Faces::facets;
};

/// The most that a true surface may turn along one edge of a triangle, in radians.
constexpr double kMaxTurnOfEdge = kPi<double> / 12;

}  // namespace fulgor
