#include <gtest/gtest.h>

#include <random>
#include <set>

#include "geometry/build/tree_builder.hpp"
#include "geometry/mesh_rows.hpp"

namespace fulgor {
namespace {

/// Whether the line is in the box between its origin and `reach`.
bool passes_through(const Bounds& box, Line<double> line, double reach) {
  double near = 0;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    const double start = line.origin.*axis;
    const double rate = line.direction.*axis;
    if (rate == 0 && (start < box.low.*axis || start > box.high.*axis)) return false;
    if (rate == 0) continue;
    near = max(near, ((rate > 0 ? box.low : box.high).*axis - start) / rate);
    reach = min(reach, ((rate > 0 ? box.high : box.low).*axis - start) / rate);
  }
  return near <= reach;
}

/// Boxes and their distances from the origin span six decades, and a third of them are flat. Lines are aimed at
/// corners, and every other one runs along a face.
template <class Real>
void expect_no_box_hidden(double size) {
  std::mt19937 random(4);
  const auto any_point = [&](double least) {
    const double scale = size * std::pow(1e-6, std::uniform_real_distribution()(random));
    std::uniform_real_distribution unit(least, 1.0);
    return Point{unit(random), unit(random), unit(random)} * scale;
  };
  std::vector<Bounds> boxes(600);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    boxes[i].low = any_point(-1);
    boxes[i].high = boxes[i].low + any_point(0) * 0.1;
    if (i % 3 == 0) boxes[i].high.y = boxes[i].low.y;
  }
  const Bvh tree = build_bvh(boxes, 4);
  MeshRows<Real> rows;
  const int root = rows.add_bvh(tree, 0, 2 * size);

  std::size_t met = 0;
  std::size_t visited = 0;
  for (const Bounds& target : boxes) {
    for (int along_face = 0; along_face < 2; ++along_face) {
      Point from = any_point(-1);
      if (along_face == 1) from.x = target.high.x;
      const Line<Real> line{rounded<Real>(from), rounded<Real>(normalized(target.high - from))};
      const auto [o, d] = line;
      const auto reach = Real(1.001 * length(target.high - from));
      std::set<std::size_t> found;
      traverse_bvh(rows.nodes.data(), tree.order.data(), root, line, reach,
                   [&](Range leaf) { found.insert(tree.order.begin() + leaf.first, tree.order.begin() + leaf.end); });
      visited += found.size();
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (!passes_through(boxes[i], {{o.x, o.y, o.z}, {d.x, d.y, d.z}}, reach)) continue;
        ++met;
        ASSERT_TRUE(found.contains(i)) << "box " << i << " at size " << size;
      }
    }
  }
  EXPECT_GT(met, boxes.size());
  EXPECT_LT(visited, 2 * boxes.size() * boxes.size() / 5);
}

TEST(Trees, NeverHideABoxThatALineMeets) {
  for (const double size : {1e-6, 1.0, 1e9}) {
    expect_no_box_hidden<float>(size);
    expect_no_box_hidden<double>(size);
  }
}

}  // namespace
}  // namespace fulgor
