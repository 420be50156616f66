// What touches or reaches into what. The tests are by bounding boxes, so they may find too much but never too little.
#pragma once

#include <compare>
#include <set>
#include <vector>

#include "core/diagnostics.hpp"
#include "optics/scene/assembly.hpp"

namespace fulgor::optics {

struct CellId {
  int part, cell;
  auto operator<=>(const CellId&) const = default;
};

/// A face that takes the place of another where the two coincide.
struct Rival {
  int part, face;
  bool same_sides;
};

struct FaceNeighbours {
  std::set<CellId> solids;    ///< Of other objects, that it may lie in or on.
  std::vector<Rival> rivals;  ///< Strongest first.
  double gap = 0;             ///< Faces closer than this coincide. 0 if it touches nothing.
};

struct PartNeighbours {
  std::vector<FaceNeighbours> faces;
  std::vector<std::set<int>> intruders;  ///< For each cell, the parts that may reach into it.
};

/// Between the faces of two objects.
struct NarrowGap {
  std::string first, second;
  double width;
};

struct Neighbours {
  std::vector<PartNeighbours> parts;
  std::optional<NarrowGap> narrow_gap;  ///< One that the tolerance closes, or nearly does.
  Diagnostics diagnostics;
};

/// `tolerance` is the share of their size within which two faces coincide.
Neighbours find_neighbours(const Assembly& assembly, double tolerance, const Origin& origin);

}  // namespace fulgor::optics
