// A bounding volume hierarchy (BVH) on the host. geometry/build/ makes them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/kernel/tree.hpp"

namespace fulgor {

struct Bvh {
  struct Branch {
    Bounds bounds;
    int link = kEmptyLeaf;
  };
  using Node = std::array<Branch, kBranches>;

  std::vector<Node> nodes;
  int root = kEmptyLeaf;
  std::vector<std::uint32_t> order;  ///< For each row that leaves refer to, the number of its box.

  /// Calls `visit` with each row of each leaf that reaches into `bounds`.
  template <class Visit>
  void each_in(const Bounds& bounds, const Visit& visit) const {
    any_below(root, bounds, [&](int row) {
      visit(row);
      return false;
    });
  }

  /// Whether `holds` is true for any row of a leaf that reaches into `bounds`.
  template <class Test>
  [[nodiscard]] bool any_in(const Bounds& bounds, const Test& holds) const {
    return any_below(root, bounds, holds);
  }

 private:
  template <class Test>
  bool any_below(int link, const Bounds& bounds, const Test& holds) const {
    if (link < 0) {
      for (int row = rows_of_leaf(link).first; row < rows_of_leaf(link).end; ++row)
        if (holds(row)) return true;
      return false;
    }
    return std::ranges::any_of(nodes[link], [&](const Branch& branch) {
      return bounds.meets(branch.bounds) && any_below(branch.link, bounds, holds);
    });
  }
};

}  // namespace fulgor
