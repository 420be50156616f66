#include "geometry/build/tree_builder.hpp"

#include <embree4/rtcore.h>

#include <algorithm>
#include <memory>
#include <new>
#include <numeric>

namespace fulgor {
namespace {

/// Embree only groups the boxes. Their bounds are summed again here, in double precision.
struct Branch {
  const Branch* children[kBranches]{};
  std::uint32_t boxes[kLargestLeaf]{};
  int count = 0;
};

Branch* new_branch(RTCThreadLocalAllocator memory) {
  return new (rtcThreadLocalAlloc(memory, sizeof(Branch), alignof(Branch))) Branch;
}

int flatten(const Branch& branch, std::span<const Bounds> boxes, Bvh& tree, Bounds& bounds) {
  if (branch.children[0] == nullptr) {
    const int first = int(tree.order.size());
    for (const std::uint32_t box : std::span(branch.boxes, branch.count)) {
      tree.order.push_back(box);
      bounds.add(boxes[box]);
    }
    return leaf_link({first, first + branch.count});
  }
  const std::size_t row = tree.nodes.size();
  tree.nodes.emplace_back();
  for (int i = 0; i < kBranches && branch.children[i] != nullptr; ++i) {
    Bounds inner;
    const int link = flatten(*branch.children[i], boxes, tree, inner);
    tree.nodes[row].at(i) = {inner, link};
    bounds.add(inner);
  }
  return int(row);
}

/// The boxes, scaled into the unit cube so that single precision serves any scale.
std::vector<RTCBuildPrimitive> primitives_of(std::span<const Bounds> boxes) {
  Bounds all;
  for (const Bounds& box : boxes) all.add(box);
  const double scale = 1 / max(length(all.high - all.low), 1e-30);
  std::vector<RTCBuildPrimitive> primitives(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const Point low = (boxes[i].low - all.low) * scale;
    const Point high = (boxes[i].high - all.low) * scale;
    primitives[i] = {float(low.x), float(low.y), float(low.z), 0, float(high.x), float(high.y), float(high.z), i};
  }
  return primitives;
}

}  // namespace

Bvh build_bvh(std::span<const Bounds> boxes, float leaf_cost) {
  Bvh tree;
  if (boxes.size() <= kLargestLeaf) {
    tree.order.resize(boxes.size());
    std::iota(tree.order.begin(), tree.order.end(), 0);
    tree.root = leaf_link({0, int(boxes.size())});
    return tree;
  }
  static RTCDeviceTy* const embree = rtcNewDevice(nullptr);
  const std::unique_ptr<RTCBVHTy, decltype(&rtcReleaseBVH)> memory(rtcNewBVH(embree), rtcReleaseBVH);
  std::vector<RTCBuildPrimitive> primitives = primitives_of(boxes);
  RTCBuildArguments build = rtcDefaultBuildArguments();
  build.bvh = memory.get();
  build.maxBranchingFactor = kBranches;
  build.maxDepth = kMaxBvhDepth;
  build.maxLeafSize = kLargestLeaf;
  build.intersectionCost = leaf_cost;
  build.primitives = primitives.data();
  build.primitiveCount = build.primitiveArrayCapacity = primitives.size();
  build.createNode = [](RTCThreadLocalAllocator arena, unsigned, void*) -> void* { return new_branch(arena); };
  build.setNodeBounds = [](void*, const RTCBounds**, unsigned, void*) {};
  build.setNodeChildren = [](void* node, void** children, unsigned count, void*) {
    for (unsigned i = 0; i < count; ++i) static_cast<Branch*>(node)->children[i] = static_cast<Branch*>(children[i]);
  };
  build.createLeaf = [](RTCThreadLocalAllocator arena, const RTCBuildPrimitive* first, std::size_t count,
                        void*) -> void* {
    Branch* leaf = new_branch(arena);
    leaf->count = int(count);
    // Threads may hand them over in any order.
    std::sort(leaf->boxes,
              std::transform(first, first + count, leaf->boxes, [](const auto& box) { return box.primID; }));
    return leaf;
  };
  const auto* root = static_cast<const Branch*>(rtcBuildBVH(&build));
  if (root == nullptr) throw std::bad_alloc();
  tree.order.reserve(boxes.size());
  Bounds bounds;
  tree.root = flatten(*root, boxes, tree, bounds);
  return tree;
}

}  // namespace fulgor
