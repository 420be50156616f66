// Prisms and Fresnel lenses.
#include <cmath>

#include "core/units.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(StockParts);

std::string stock_prism(std::string_view keys) {
  return formatted(
      "[finish.clear]\ntransmit = 1\n[[object]]\nname = 'prism'\nshape = 'prism'\nsize = [10, 10]\nmaterial = "
      "1.5\nfinish = 'clear'\n{}\n",
      keys);
}

TEST_P(StockParts, EachPrismSendsARayWhereItShould) {
  const auto arrives = [](std::string_view keys, Vector at, double turn,
                          std::string_view ray = "position = [1, 2, -9]") {
    return power_on(trace(exact_ray(ray) + stock_prism(keys) + target(at, 1e-9, {turn, 0, 0})), "target");
  };
  EXPECT_NEAR(arrives("type = 'right-angle'", {1, 20, 7}, 90), 1, 1e-12);
  EXPECT_NEAR(arrives("type = 'penta'", {1, 20, 3}, 90), 1, 1e-12);
  EXPECT_NEAR(arrives("type = 'rhomboid'\nlength = 15", {1, 17, 30}, 0), 1, 1e-12);
  // A Dove prism of the right length turns the beam over about its axis.
  const double length = 10 / std::tan(radians(45) - std::asin(std::sqrt(0.5) / 1.5)) + 10;
  EXPECT_NEAR(arrives(formatted("type = 'dove'\nlength = {}", length), {1, -2, 90}, 0), 1, 1e-12);
  // At the least deviation a ray is parallel to the base, and leaves the middle of the exit as it entered.
  const double incidence = std::asin(0.75), out = radians(60) - incidence;
  EXPECT_NEAR(arrives("type = 'equilateral'", {0, 2.5 + 10 * std::sin(out), 2.5 * std::sqrt(3) + 10 * std::cos(out)}, 0,
                      formatted("position = [0, {}, -9]\ndirection = [0, {}, 1]", -9 * std::tan(incidence),
                                std::tan(incidence))),
              1, 1e-12);
}

std::string stock_fresnel_lens(double focal_length) {
  return formatted(
      "[finish.clear]\ntransmit = 1\n[[object]]\nname = 'lens'\nshape = 'fresnel-lens'\nradius = 20\nthickness = "
      "2\npitch = 0.25\n"
      "focal_length = {}\nmaterial = 1.49\nfinish = 'clear'\n",
      focal_length);
}

TEST_P(StockParts, AFresnelLensFocusesToTheWidthOfAGroove) {
  const std::string beam = "trace.rays = 16384\nsource = [{ type = 'beam', radius = 19, position = [0, 0, -1] }]\n";
  const Result result = trace(beam + stock_fresnel_lens(50) + target({0, 0, 52}, 0.16));
  // A ray that enters a groove near its tip turns by beta, and meets the draft of the next from within.
  double shadowed = 0;
  for (int ring = 0; ring < 190; ++ring) {
    const double r = 0.1 * (ring + 0.5), beta = std::asin(std::sin(std::atan(r / (50 + 2 / 1.49))) / 1.49);
    const double slope = 1.49 * std::sin(beta) / (1.49 * std::cos(beta) - 1), run = slope * std::tan(beta);
    shadowed += run / (1 + run) * 2 * r * 0.1 / square(19.0);
  }
  EXPECT_NEAR(power_on(result, "target"), 1 - shadowed, 5e-3);
  const std::vector<LightPath>& paths = result.detectors.at("target").paths.value().paths;
  ASSERT_EQ(paths.size(), 1U);
  EXPECT_EQ(paths[0].events.at(0).face, "lens.grooves");
  // The ray through the middle of a groove of a negative lens seems to come from its focus.
  const std::string ray = exact_ray("position = [0, 10.125, -1]") + stock_fresnel_lens(-50);
  const double inside = 1.98 * std::tan(std::asin(std::sin(std::atan(10.4 / 50)) / 1.49));
  EXPECT_NEAR(power_on(trace(ray + target({0, 2 * (10.125 + inside), 52}, 0.01)), "target"), 1, 1e-12);
}

TEST(StockPartKeys, ThatMakeNoSolidAreRefusedByName) {
  const auto refusal_of = [](const std::string& object, const Overrides& overrides = {}) {
    return refusal([&] { trace_on("cpu", scene_from(exact_ray() + object, overrides)); });
  };
  EXPECT_TRUE(mentions(refusal_of(stock_prism("type = 'dove'")), {"over twice the height"}));
  EXPECT_TRUE(mentions(refusal_of(stock_prism("length = 3")), {"only a Dove or a rhomboid"}));
  EXPECT_TRUE(mentions(refusal_of(stock_fresnel_lens(10), {"object.lens.pitch=3"}), {"cut through the lens"}));
  EXPECT_TRUE(mentions(refusal_of(stock_fresnel_lens(50), {"object.lens.pitch=1e-4"}), {"over 5000 grooves"}));
}

}  // namespace
}  // namespace fulgor::optics
