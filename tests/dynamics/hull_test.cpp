#include "dynamics/world/mass.hpp"
#include "support/messages.hpp"
#include "support/worlds.hpp"

namespace fulgor::dynamics {
namespace {

// Most points of a lattice are inside, on a face or on an edge, and each is given twice.
TEST(Hulls, OfALatticeAreItsBoxHoweverItIsTurned) {
  for (int seed = 0; seed < 20; ++seed) {
    const Rotation<double> turn = seed == 0 ? Rotation<double>{} : to_rotation(any_orientation(seed));
    std::vector<Point> points(128);
    for (int i = 0; i < 128; ++i)
      points[i] = Point{5, -7, 1} + turn(Point{(i & 3) - 1.5, 2 * ((i >> 2 & 3) - 1.5), 3 * ((i >> 4 & 3) - 1.5)});
    const ConvexHull hull = convex_hull(points, 256).value();
    const Bulk bulk = bulk_of(hull);
    EXPECT_NEAR(bulk.volume, 3 * 6 * 9, 1e-5) << seed;
    EXPECT_LT(length(bulk.centre() - Point{5, -7, 1}), 1e-6) << seed;
    const PrincipalAxes axes = principal_axes(bulk);
    EXPECT_LT(length(axes.moments * 12 - Point{9 + 36, 9 + 81, 36 + 81}), 1e-5) << seed;
    EXPECT_LT(length(cross(axes.turn({1, 0, 0}), turn({0, 0, 1}))), 1e-6) << seed;
    const std::vector<ConvexHull::Face> faces = hull.faces(12);
    EXPECT_EQ(faces.size(), 6) << seed;
    for (const ConvexHull::Face& face : faces) EXPECT_EQ(face.corners.size(), 4) << seed;
  }
}

TEST(Hulls, WithTooManyVerticesAreSimplifiedAndSayByHowMuch) {
  Part ball = hull({});
  std::vector<Point> points;
  for (int i = 0; i < 5000; ++i)
    ball.points.push_back(to_vector(points.emplace_back(at_versine(2 * chance(i, 0), chance(i, 1)))));
  const ConvexHull simple = convex_hull(points, 256).value();
  EXPECT_EQ(simple.vertices.size(), 256);
  double outside = 0;
  for (const ConvexHull::Face& face : simple.faces(12))
    for (const Point point : points) outside = max(outside, dot(point - face.corners[0], face.normal));
  EXPECT_NEAR(simple.left_out, outside, 1e-3);
  EXPECT_LT(outside, 0.03);

  World world(cpu_device());
  world.add_shape(ball);
  EXPECT_TRUE(any_mentions(world.warnings(), {"256 vertices", "smaller"}));
}

}  // namespace
}  // namespace fulgor::dynamics
