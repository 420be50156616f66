// Objects that are in one another's way. Unlike neighbours.hpp, it may find too little but is meant to find no more
// than is there: each overlap comes with a point at which it was seen.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "optics/scene/assembly.hpp"

namespace fulgor::optics {

enum class OverlapKind : std::uint8_t { solids, crossing, coinciding };

struct Overlap {
  OverlapKind kind;
  std::array<std::string, 2> objects;  ///< In the scene's order.
  std::array<std::string, 2> faces;    ///< Empty for solids.
  Point at;
};

struct Overlaps {
  std::vector<Overlap> found;  ///< At most one for each pair of objects.
  bool is_complete = true;     ///< Or else the search ran out of work.
};

/// A few seconds' worth, in tests of a triangle.
constexpr std::size_t kMaxOverlapWork = 100'000'000;

Overlaps find_overlaps(const Assembly& assembly, std::size_t most_work = kMaxOverlapWork);

}  // namespace fulgor::optics
