// A linear bounding volume hierarchy (BVH), built in four launches and a sort. Its form affects only speed. Karras
// (2012), "Maximizing parallelism in the construction of BVHs, octrees, and k-d trees".
#pragma once

#include "core/kernel/random.hpp"
#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

struct BvhWork {
  LinearBvh tree;
  const Branch* leaves;  ///< The box of each collider.
  float* spans;          ///< For each axis, the middle and the half width of most of the leaves.
  u32* codes;
  const u32* sorted_codes;
  const u32* sorted_members;
  u32* parents;  ///< Twice the node, plus the branch. Leaf i has entry 2 i, and node i the next.
  u32* visits;

  HOST_DEVICE Float3 centre(u32 member) const {
    const Branch& leaf = leaves[tree.members[member]];
    return (leaf.low + leaf.high) * 0.5F;
  }
};

/// Measures the extent of the Morton grid. It takes a sample of the leaves and drops its extremes, so that a few bodies
/// that fall for ever do not coarsen the grid.
struct MeasureSpan : BvhWork {
  HOST_DEVICE void operator()(u32 axis) const {
    if (*tree.count == 0) return;
    float low[2]{kFar<float>, kFar<float>};
    float high[2]{-kFar<float>, -kFar<float>};
    UNROLL
    for (u32 i = 0; i < 48; ++i) {
      const float x = component(centre(u32((draw(i, 0) >> 32) * *tree.count >> 32)), int(axis));
      low[1] = lesser(low[1], greater(low[0], x)), low[0] = lesser(low[0], x);
      high[1] = greater(high[1], lesser(high[0], x)), high[0] = greater(high[0], x);
    }
    spans[axis] = (low[1] + high[1]) / 2;
    spans[3 + axis] = (high[1] - low[1]) / 2;
  }
};

struct CodeLeaves : BvhWork {
  /// One axis of a Morton code: ten bits, with two zeros after each. Three quarters of the cells are for |x| < 1.
  HOST_DEVICE static u32 spread(float x) {
    const float squeezed = fabs(x) <= 1 ? 0.75F * x : sign_of(x) - 0.25F / x;
    auto bits = u32(clamped(512 * (squeezed + 1), 0, 1023));
    bits = (bits | bits << 16) & 0x030000ffU;
    bits = (bits | bits << 8) & 0x0300f00fU;
    bits = (bits | bits << 4) & 0x030c30c3U;
    return (bits | bits << 2) & 0x09249249U;
  }

  HOST_DEVICE void operator()(u32 member) const {
    const float width = 1.2F * greater(greater(spans[3], spans[4]), greater(spans[5], 1e-6F));
    const Float3 place = (centre(member) - Float3{spans[0], spans[1], spans[2]}) * (1 / width);
    codes[member] = spread(place.x) << 2 | spread(place.z) << 1 | spread(place.y);
  }
};

/// Node i spans a run of sorted leaves that starts or ends at leaf i, and parts it where the codes first differ.
struct LinkNodes : BvhWork {
  HOST_DEVICE void operator()(u32 node) const {
    const int count = int(*tree.count);
    const int i = int(node);
    if (i == count - 1) return;
    const u32 code = sorted_codes[i];
    const auto shared_bits = [&](int j) {
      if (j < 0 || j >= count) return -1;
      return code == sorted_codes[j] ? 32 + leading_zeros(u32(i ^ j)) : leading_zeros(code ^ sorted_codes[j]);
    };
    const int way = shared_bits(i + 1) > shared_bits(i - 1) ? 1 : -1;
    const auto run_sharing_over = [&](int bits) {
      int stride = 1;
      while (shared_bits(i + 2 * stride * way) > bits) stride *= 2;
      int run = 0;
      for (; stride > 0; stride /= 2)
        if (shared_bits(i + (run + stride) * way) > bits) run += stride;
      return run;
    };
    const int j = i + way * run_sharing_over(shared_bits(i - way));
    const int split = i + way * run_sharing_over(shared_bits(j)) + min(way, 0);
    parents[2 * split + int(split != min(i, j))] = 2 * node;
    parents[2 * (split + 1) + int(split + 1 != max(i, j))] = 2 * node + 1;
    visits[node] = 0;
  }
};

/// Fits the boxes from the leaves up. Of the two lanes that come to a node, the later goes on.
struct FitNodes : BvhWork {
  /// Loads a vector that another lane has just written, and which must therefore not come from a cache.
  HOST_DEVICE static Float3 fresh(Float3& v) { return {atomic_load(v.x), atomic_load(v.y), atomic_load(v.z)}; }

  HOST_DEVICE void operator()(u32 leaf) const {
    Branch branch = leaves[tree.members[leaf] = sorted_members[leaf]];
    if (*tree.count == 1) {
      tree.nodes[0] = {{branch, {all(kFar<float>), kLeaf, all(-kFar<float>)}}};
      return;
    }
    for (u32 place = parents[2 * u64(leaf)];;) {
      const u32 node = place / 2;
      tree.nodes[node].branch[place % 2] = branch;
      order_memory();
      if (atomic_add(visits[node], 1U) == 0 || node == 0) return;
      order_memory();
      Branch& sibling = tree.nodes[node].branch[1 - place % 2];
      branch = {least(branch.low, fresh(sibling.low)), node, most(branch.high, fresh(sibling.high)),
                max(branch.rank, atomic_load(sibling.rank))};
      place = parents[2 * node + 1];
    }
  }
};

/// Calls `visit(collider)`, while that returns true, for each leaf whose branches are all `is_wanted`.
template <class Test, class Visit>
HOST_DEVICE void for_each_leaf(const LinearBvh& tree, Test is_wanted, Visit visit) {
  if (*tree.count == 0) return;
  u32 stack[60];  // A code has 30 bits, and a leaf's number 27.
  int depth = 0;
  for (u32 index = 0;;) {
    const Node node = tree.nodes[index];
    index = kNone;
    UNROLL
    for (const Branch& branch : node.branch) {
      if (!is_wanted(branch)) continue;
      if (branch.target >= kLeaf) {
        if (!visit(branch.target - kLeaf)) return;
      } else {
        if (index != kNone) stack[depth++] = index;
        index = branch.target;
      }
    }
    if (index != kNone) continue;
    if (depth == 0) return;
    index = stack[--depth];
  }
}

template <class Visit>
HOST_DEVICE void for_each_leaf(const LinearBvh& tree, const Extent& extent, u32 least_rank, Visit visit) {
  for_each_leaf(
      tree, [&](const Branch& branch) { return branch.rank >= least_rank && extent.meets({branch.low, branch.high}); },
      visit);
}

}  // namespace fulgor::dynamics
