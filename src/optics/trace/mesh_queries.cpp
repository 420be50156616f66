#include "optics/trace/mesh_queries.hpp"

#include <array>
#include <cstring>
#include <limits>
#include <utility>

namespace fulgor::optics {
namespace {

using Floats = Four<float>;
using Ints = Four<int>;

/// By a sorting network: Knuth (1998), The Art of Computer Programming, volume 3, section 5.3.4.
Floats in_falling_order(Floats x) {
  Floats other = __builtin_shufflevector(x, x, 2, 3, 0, 1);
  x = __builtin_shufflevector(greater(x, other), lesser(x, other), 0, 1, 4, 5);
  other = __builtin_shufflevector(x, x, 1, 0, 3, 2);
  x = __builtin_shufflevector(greater(x, other), lesser(x, other), 0, 2, 4,
                              6);  // The largest is first, the least last.
  other = __builtin_shufflevector(x, x, 0, 2, 1, 3);
  x = __builtin_shufflevector(greater(x, other), lesser(x, other), 0, 1, 6, 7);
  return x;
}

/// The boxes that a line has yet to visit, with the nearest on top.
class WaitingBoxes {
 public:
  /// Adds the children of the node `row` that the line enters.
  void push(int row, Floats near, Floats far) {
    const Ints is_entered = near <= far;
    const Ints keys = (std::bit_cast<Ints>(near) & is_entered & -kBranches) | (Ints{0, 1, 2, 3} & is_entered);
    const Floats sorted = in_falling_order(std::bit_cast<Floats>(keys));
    const Ints rows = Ints{} + row;
    std::memcpy(&keys_[depth_], &sorted, sizeof sorted);
    std::memcpy(&rows_[depth_], &rows, sizeof rows);
    const Ints pairs = is_entered + __builtin_shufflevector(is_entered, is_entered, 2, 3, 0, 1);
    depth_ -= pairs[0] + pairs[1];
  }

  /// Takes the next box that is entered within `reach`. Returns false if there is none.
  bool pop(const BvhNode<float>* nodes, float reach, int& link) {
    while (depth_ > 0) {
      const u32 key = keys_[--depth_];
      if (from_bits(key & -kBranches) > reach) continue;
      link = nodes[rows_[depth_]].links[key % kBranches];
      return true;
    }
    return false;
  }

 private:
  int depth_ = 0;
  /// A key is the distance at which the box is entered, with its number among its node's in the lowest bits.
  std::array<u32, kMaxWaitingLinks + 2 * kBranches> keys_;
  std::array<int, kMaxWaitingLinks + 2 * kBranches> rows_;
};

/// A line's place in its traversal.
struct Traversal {
  BoxTest<float> boxes;
  LineOfSight<float> sight;
  int link;
  WaitingBoxes waiting;
};

/// The numbers of some queries.
struct Queue {
  std::array<int, kMaxMeshQueries + 1> items;
  int size = 0;

  void add_if(bool is_wanted, int query) { push_if(is_wanted, query, items.data(), size); }
};

}  // namespace

[[gnu::target_clones("avx2", "default")]] FLATTEN void answer_queries(const MeshTables<float>& tables,
                                                                      std::span<MeshQuery> queries) {
  FULGOR_ASSERT(queries.size() <= kMaxMeshQueries);
  const BvhNode<float>* const nodes = tables.nodes;
  const Triangle<float>* const triangles = tables.triangles;
  std::array<Traversal, kMaxMeshQueries> traversals;
  Queue at_node, at_leaf;
  const auto enqueue = [&](int i) {
    const int link = traversals[i].link;
    at_node.add_if(link >= 0, i);
    at_leaf.add_if(link < 0, i);
    const void* const rows[]{nodes + max(link, 0), triangles + max(rows_of_leaf(link).first, 0)};
    prefetch(rows[int(link < 0)]);
  };
  const auto go_on = [&](int i) {
    if (traversals[i].waiting.pop(nodes, queries[i].distance, traversals[i].link)) enqueue(i);
  };
  for (int i = 0; i < std::ssize(queries); ++i) {
    traversals[i].boxes = BoxTest(queries[i].line);
    traversals[i].sight = LineOfSight(queries[i].line);
    traversals[i].link = queries[i].root;
    enqueue(i);
  }

  while (at_node.size + at_leaf.size > 0) {
    // A queue is refilled from its start, behind the item that is being read.
    for (const int i : std::span(at_node.items).first(std::exchange(at_node.size, 0))) {
      Traversal& at = traversals[i];
      Floats near;
      Floats far;
      // No key is then a subnormal number, or as low as the 0 of a missed box.
      constexpr float kStart = std::numeric_limits<float>::min();
      at.boxes.cross(nodes[at.link], kStart, queries[i].distance, near, far);
      at.waiting.push(at.link, near, far);
      go_on(i);
    }
    if (at_leaf.size < at_node.size) continue;
    for (const int i : std::span(at_leaf.items).first(at_leaf.size)) {
      const Range leaf = rows_of_leaf(traversals[i].link);
      for (int row = 1; row < 4; ++row) prefetch(&triangles[leaf.first + leaf.size() * row / 4].c);
    }
    for (const int i : std::span(at_leaf.items).first(std::exchange(at_leaf.size, 0))) {
      MeshQuery& query = queries[i];
      tables.try_leaf(traversals[i].sight, rows_of_leaf(traversals[i].link), query.sides, query.distance, query.hit);
      go_on(i);
    }
  }
}

}  // namespace fulgor::optics
