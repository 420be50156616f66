// A four-wide bounding volume hierarchy (BVH) over triangles or objects, and its traversal by a line. Child boxes are
// quantised to bytes, as in Ylitie, Karras and Laine (2017), "Efficient incoherent ray traversal on GPUs through
// compressed wide BVHs".
#pragma once

#include "core/kernel/four.hpp"
#include "core/kernel/vector.hpp"
#include "device/kernel/lane.hpp"

namespace fulgor {

constexpr int kBranches = 4;
constexpr int kLeafBits = 3;
constexpr int kLargestLeaf = (1 << kLeafBits) - 1;
constexpr int kMaxBvhDepth = 32;
constexpr int kMaxWaitingLinks = (kBranches - 1) * kMaxBvhDepth;

/// A link is the row of a node or, below 0, a leaf: a few consecutive rows of the BVH's primitives.
HOST_DEVICE int leaf_link(Range rows) { return ~(rows.first << kLeafBits | rows.size()); }
HOST_DEVICE Range rows_of_leaf(int link) { return {~link >> kLeafBits, (~link >> kLeafBits) + (~link & kLargestLeaf)}; }
constexpr int kEmptyLeaf = -1;

/// Where a node's boxes start and end along one axis: at origin + step * byte, with a byte of each word for each box.
template <class Real>
struct alignas(16) Slabs {
  Real origin, step;
  u32 lows, highs;
};

/// A BVH node. Its boxes are padded by more than the rounding of any test, so they never hide a hit.
template <class Real>
struct BvhNode {
  Slabs<Real> x, y, z;
  int links[kBranches];
};

/// A child of a node, and the distance at which a line enters its box.
struct BoxEntry {
  static constexpr u32 kMissed = ~0U;
  u32 distance;  ///< The bits of a float, which sort as it does.
  int link;

  HOST_DEVICE bool exists() const { return distance != kMissed; }
  HOST_DEVICE void put_before(BoxEntry& later) {
    swap_if(later.distance < distance, link, later.link);
    const u32 nearer = min(distance, later.distance);
    later.distance = max(distance, later.distance);
    distance = nearer;
  }
};

struct BoxEntries {
  BoxEntry first, second, third, fourth;
};

/// The slab test of a line against boxes: Kay and Kajiya (1986), "Ray tracing complex scenes".
template <class Real>
class BoxTest {
 public:
  BoxTest() = default;
  HOST_DEVICE explicit BoxTest(Line<Real> line)
      : origin_(line.origin),
        per_{finite_inverse(line.direction.x), finite_inverse(line.direction.y), finite_inverse(line.direction.z)} {}

  /// The distances at which the line enters and leaves each child box, between `start` and `reach`. It misses those
  /// that it leaves first.
  HOST_DEVICE void cross(const BvhNode<Real>& node, Real start, Real reach, Four<Real>& near, Four<Real>& far) const {
    near = Four<Real>{start, start, start, start};
    far = Four<Real>{reach, reach, reach, reach};
    const auto clip = [&](Slabs<Real> slabs, Real origin, Real per) {
      const Real step = slabs.step * per;
      const Real base = (slabs.origin - origin) * per - Real(kByteBase) * step;
      int first = int(slabs.highs), last = int(slabs.lows);
      swap_if(per > 0, first, last);
      near = greater(near, raised_bytes<Real>(first) * step + base);
      far = lesser(far, raised_bytes<Real>(last) * step + base);
    };
    clip(node.x, origin_.x, per_.x);
    clip(node.y, origin_.y, per_.y);
    clip(node.z, origin_.z, per_.z);
  }

  /// The child boxes that the line enters before `reach`, nearest first.
  HOST_DEVICE BoxEntries enter(const BvhNode<Real>& node, Real reach) const {
    Four<Real> near;
    Four<Real> far;
    cross(node, 0, reach, near, far);
    const auto entry = [&](int i) {
      return BoxEntry{bits_of(float(near[i])) | -u32(!(near[i] <= far[i])), node.links[i]};
    };
    BoxEntry a = entry(0), b = entry(1), c = entry(2), d = entry(3);
    a.put_before(b), c.put_before(d), a.put_before(c), b.put_before(d), b.put_before(c);
    return {a, b, c, d};
  }

 private:
  Vec3<Real> origin_, per_;
};

/// The leaves of a BVH that a line enters, nearer ones first. `rows` are its primitives.
template <class Real, class Row>
class BvhTraversal {
 public:
  /// `waiting` is the traversal's own stack, with room for kMaxWaitingLinks.
  HOST_DEVICE BvhTraversal(const BvhNode<Real>* nodes, const Row* rows, int root, Line<Real> line, int* waiting)
      : nodes_(nodes), rows_(rows), test_(line), link_(root), waiting_(waiting) {}

  HOST_DEVICE bool has_ended() const { return depth_ < 0; }

  /// Goes on through the boxes that are entered within `reach`. The leaf that it returns may be empty.
  HOST_DEVICE Range next_leaf(Real reach) {
    const u32 walkers = active_lanes();
    while (link_ >= 0) {
      const BvhNode<Real>& node = nodes_[link_];
      for (const int next : node.links) {
        const void* const places[]{nodes_ + max(next, 0), rows_ + max(rows_of_leaf(next).first, 0)};
        prefetch_in_case(places[int(next < 0)]);
      }
      const auto [first, second, third, fourth] = test_.enter(node, reach);
      push_if(fourth.exists(), fourth.link, waiting_, depth_);
      push_if(third.exists(), third.link, waiting_, depth_);
      push_if(second.exists(), second.link, waiting_, depth_);
      link_ = first.exists() ? first.link : depth_ > 0 ? waiting_[--depth_] : kEmptyLeaf;
      if (8 * active_lanes() < 5 * walkers) break;  // Lanes that have found a leaf should not wait for all the others.
    }
    if (link_ >= 0) return {};
    const Range leaf = rows_of_leaf(link_);
    if (--depth_ >= 0) link_ = waiting_[depth_];
    return leaf;
  }

 private:
  const BvhNode<Real>* nodes_;
  const Row* rows_;
  BoxTest<Real> test_;
  int link_;
  int* waiting_;
  int depth_ = 0;
};

/// Calls `visit` with the range of `rows` of each leaf that the line enters within `reach`, nearer leaves first.
/// `visit` may shorten `reach`.
template <class Real, class Row, class Visit>
HOST_DEVICE void traverse_bvh(const BvhNode<Real>* nodes, const Row* rows, int root, Line<Real> line, const Real& reach,
                              Visit visit) {
  int waiting[kMaxWaitingLinks];
  for (BvhTraversal<Real, Row> traversal(nodes, rows, root, line, waiting); !traversal.has_ended();)
    if (const Range leaf = traversal.next_leaf(reach); leaf.size() > 0) visit(leaf);
}

}  // namespace fulgor
