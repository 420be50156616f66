// BVHs and triangles, rounded into the rows that kernels read.
#pragma once

#include <cmath>
#include <map>

#include "geometry/kernel/mesh_search.hpp"
#include "geometry/surface_rows.hpp"
#include "geometry/triangulation.hpp"

namespace fulgor {

template <class Real>
class MeshRows {
 public:
  /// Adds a BVH, and returns the link to its root. Its rows count from `first_row`, and all its coordinates are within
  /// `extent`.
  int add_bvh(const Bvh& tree, int first_row, double extent) {
    const int first_node = int(nodes.size());
    const auto moved = [&](int link) {
      const Range rows = rows_of_leaf(link);
      return link >= 0 ? first_node + link : leaf_link({first_row + rows.first, first_row + rows.end});
    };
    const double pad = 32 * kEpsilon<Real> * extent;
    for (const Bvh::Node& node : tree.nodes)
      nodes.push_back({slabs_of(node, &Point::x, pad),
                       slabs_of(node, &Point::y, pad),
                       slabs_of(node, &Point::z, pad),
                       {moved(node[0].link), moved(node[1].link), moved(node[2].link), moved(node[3].link)}});
    return moved(tree.root);
  }

  struct Placed {
    int root;
    int first_triangle;
  };

  /// A mesh is stored once, however often it is added.
  Placed add(const Triangulation& mesh, double radius) {
    const auto [known, is_new] = placed_.try_emplace(&mesh);
    if (!is_new) return known->second;
    const int first = int(triangles.size());
    known->second = {add_bvh(mesh.tree, first, radius), first};
    const int first_curved = int(curved.triangles.size());
    const auto rounding = double(rounding_within<Real>(radius));
    curved.add(mesh.curved, rounding);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto [a, b, c] = mesh.corners(i);
      Triangle<Real>& row =
          triangles.emplace_back(rounded<Real>(a), int(mesh.face_of[i]), rounded<Real>(b), -1, rounded<Real>(c));
      if (!mesh.normals.empty()) row.detail = add_normals(mesh.normals[i], normalized(mesh.area_normal(i)));
      if (!mesh.is_curved()) continue;
      row.detail = first_curved + int(i);
      row.thickness = Real(mesh.thickness(i) + 4 * rounding);
    }
    return known->second;
  }

  std::vector<BvhNode<Real>> nodes;
  std::vector<Triangle<Real>> triangles;
  std::vector<CornerNormals<Real>> corner_normals;
  CurvedRows<Real> curved;

 private:
  /// Each box is widened by `pad`, and then to whole steps. A branch that is not there ends before it starts.
  static Slabs<Real> slabs_of(const Bvh::Node& node, double Point::* axis, double pad) {
    constexpr double kMaxSteps = 255;
    constexpr double kRounding = 2 * kByteBase * kEpsilon<float>;  // The rounding of a box test, in steps.
    Bounds all;
    for (const Bvh::Branch& branch : node) all.add(branch.bounds);
    const double low = all.low.*axis - pad;
    const double high = all.high.*axis + pad;
    const double margin = (high - low) / 1000 + 4 * kEpsilon<Real> * (std::abs(low) + std::abs(high)) + 1e-30;
    Slabs<Real> slabs{Real(low - margin), Real((high - low + 2 * margin) / kMaxSteps)};
    const auto steps_to = [&](double place) { return (place - slabs.origin) / slabs.step; };
    for (int i = 0; i < kBranches; ++i) {
      const auto& [bounds, link] = node.at(i);
      slabs.lows |= u32(link == kEmptyLeaf ? kMaxSteps : std::floor(steps_to(bounds.low.*axis - pad) - kRounding))
                    << 8 * i;
      slabs.highs |= u32(link == kEmptyLeaf ? 0 : std::ceil(steps_to(bounds.high.*axis + pad) + kRounding)) << 8 * i;
    }
    return slabs;
  }

  /// Adds a triangle's corner normals, and returns their row. Returns -1 where they are the facet's own, or cannot be
  /// used.
  int add_normals(std::array<Point, 3> normals, Point facet) {
    double bend = 0;
    for (Point& normal : normals) {
      if (!(std::abs(dot(normal, facet)) > 0)) return -1;
      if (dot(normal, facet) < 0) normal = -normal;
      bend = max(bend, length(normal - facet));
    }
    if (bend < 1e-12) return -1;
    corner_normals.push_back({rounded<Real>(normals[0]), rounded<Real>(normals[1]), rounded<Real>(normals[2])});
    return int(corner_normals.size()) - 1;
  }

  std::map<const Triangulation*, Placed> placed_;
};

}  // namespace fulgor
