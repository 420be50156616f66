// Where the faces of a mesh lie on other faces.
#pragma once

#include <compare>
#include <set>

#include "geometry/body.hpp"

namespace fulgor {

struct FlushFaces {
  int first, second;
  bool same_sides;  ///< Side 0 of one is side 0 of the other.
  auto operator<=>(const FlushFaces&) const = default;
};

/// The faces of two bodies, of which one at least is a mesh, that may share an area to within `gap`.
/// The second stands at `pose` in the frame of the first.
std::set<FlushFaces> flush_faces(const Body& first, const Body& second, const Pose& pose, double gap);

}  // namespace fulgor
