// Prescriptions made into solids.
#include <cmath>

#include "core/format.hpp"
#include "core/kernel/scalar.hpp"
#include "support/on_device.hpp"

namespace fulgor {
namespace {

ON_EVERY_DEVICE(Lenses);

std::string lens(std::string_view surfaces, std::string_view more = "") {
  return formatted("[[object]]\nname = 'lens'\nshape = 'prescription'\nsurfaces = [{}]\n{}\n", surfaces, more);
}

std::string beam(double radius) {
  return formatted("trace.rays = 65536\nsource = [{{ type = 'beam', radius = {}, position = [0, 0, -50] }}]\n", radius);
}

TEST_P(Lenses, AParaboloidFocusesEveryRay) {
  const std::string mirror = lens("{ radius = -200, conic = -1, material = 'mirror', diameter = 500 }",
                                  "rotation = [180, 0, 0]\nfinish = 'silver'") +
                             "[finish.silver]\nreflect = 0.9\n";
  const std::string ring =
      "trace.rays = 4096\nsource = [{ type = 'beam', radius = 100, inner_radius = 20, position = [0, 0, 150], "
      "direction = [0, 0, -1] }]\n";
  EXPECT_NEAR(power_on(trace(ring + mirror + target({0, 0, 100}, 1)), "target"), 0.9, 1e-6);
  EXPECT_NEAR(power_on(trace(ring + mirror + target({0, 0, 100}, 1e-9), {"trace.precision=double"}), "target"), 0.9,
              1e-12);
  // Every path to the focus is 250 long, which a haze turns into a power.
  const std::string volume_scatter =
      "[material.haze]\nindex = 1\nabsorption = 0.004\n[[object]]\nname = 'room'\nshape = 'sphere'\nradius = "
      "900\nmaterial = 'haze'\n";
  EXPECT_NEAR(
      power_on(trace(ring + volume_scatter + mirror + target({0, 0, 100}, 1), {"trace.precision=double"}), "target"),
      0.9 * std::exp(-1), 1e-8);
  EXPECT_NEAR(power_on(trace(exact_ray("position = [0, 0, 100]\ndirection = [1, 0, 0]") + mirror +
                             target({200, 0, 1000}, 1e-9)),
                       "target"),
              0.9, 1e-12);
}

TEST_P(Lenses, AHyperboloidAndAnAsphereFocusPerfectly) {
  // A plano-convex lens with k = -n^2 focuses at R / (n - 1). The mirror is half conic and half polynomial.
  const std::string focus = target({0, 0, 5 + 40}, 1e-8);
  const Overrides exact{"trace.precision=double", "trace.rays=1024"};
  const auto result =
      trace(beam(8) +
                lens("{ thickness = 5, material = 1.5, diameter = 20 }, { radius = -20, conic = -2.25, diameter = 20 }",
                     "finish = 'clear'") +
                focus,
            exact);
  EXPECT_NEAR(power_on(result, "target"), 1, 1e-12);
  const std::string mirror =
      lens("{ radius = -400, conic = -1, asphere = [-0.00125], material = 'mirror', diameter = 100 }",
           "position = [0, 0, 60]");
  const std::string ring = replaced(beam(40), "radius = 40", "radius = 40, inner_radius = 1");
  EXPECT_NEAR(power_on(trace(ring + mirror + target({0, 0, -40}, 1e-8), exact), "target"), 1, 1e-12);
  EXPECT_NEAR(power_on(trace(ring + mirror + target({0, 0, -40}, 1e-3)), "target"), 1, 1e-6);
}

constexpr std::string_view kWindows =
    "{ thickness = 1, material = 1.5, diameter = 20 }, { thickness = 5, diameter = 20 }, "
    "{ stop = true, thickness = 5, diameter = 10 }, { thickness = 1, material = 1.5, diameter = 20 }, { diameter = 20 "
    "}";

TEST_P(Lenses, AStopPassesItsAreaWithOrWithoutTheBarrel) {
  for (const char* barrel : {"barrel = true", "barrel = false"}) {
    const auto result =
        trace(beam(9) + lens(kWindows, formatted("finish = 'clear'\n{}", barrel)) + screen("behind", 50));
    EXPECT_NEAR(power_on(result, "behind"), 25.0 / 81, 1e-3) << barrel;
    EXPECT_NEAR(result.absorbed.at("lens"), 56.0 / 81, 1e-3) << barrel;
  }
}

TEST_P(Lenses, TheBarrelStopsLightFromTheSideAndEdgesHaveTheirFinish) {
  const auto across = [&](double z, std::string_view more) {
    return trace(exact_ray(formatted("position = [-50, 0, {}]\ndirection = [1, 0, 0]", z)) + lens(kWindows, more))
        .power.escaped;
  };
  EXPECT_EQ(across(3, ""), 0);
  EXPECT_EQ(across(3, "barrel = false"), 1);
  EXPECT_EQ(across(0.5, ""), 0);
  EXPECT_NEAR(across(0.5, "edge_finish = 'bare'"), 1, 1e-12);
}

TEST_P(Lenses, LeavingOutTheTestOfABlackWallChangesNothing) {
  // Walls that reflect next to nothing must be tested, as must all of a lens that something reaches into.
  const std::string ghosts = contents(example("ghosts.toml")) + "[finish.dark]\nreflect = 1e-30\n";
  Overrides overrides{"trace.rays=300", "trace.precision=double", "source.sun.direction=[0,0.4,1]",
                      "source.sun.position=[0,-6,-6]", "object.sensor.detector.pixels=[1,1]"};
  const auto quick = trace(ghosts, overrides);
  overrides.insert(overrides.end(),
                   {"object.lens.edge_finish=dark", "face.lens.barrel_2.finish=dark", "face.lens.barrel_5.finish=dark",
                    "face.lens.barrel_6.finish=dark", "face.lens.barrel_9.finish=dark"});
  const auto thorough =
      trace(replaced(ghosts, "[[source]]",
                     "[[object]]\nname = 'room'\nshape = 'sphere'\nradius = 200\nmaterial = 1\n[[source]]"),
            overrides);
  EXPECT_NEAR(power_on(thorough, "sensor"), power_on(quick, "sensor"), 1e-9);
  EXPECT_NEAR(thorough.absorbed.at("lens"), quick.absorbed.at("lens"), 1e-9);
}

TEST_P(Lenses, AperturesAndObscurationsPassTheirAreas) {
  const double area = kPi<double> * 81;
  for (const auto& [aperture, passed] : std::vector<std::pair<std::string, double>>{
           {"{ shape = 'rectangle', size = [4, 6], center = [2, -1] }", 24 / area},
           {"{ size = [8, 4] }", 8.0 / 81},
           {"{ size = [10, 10], inner_width = 4 }", 21.0 / 81},
           {"{ shape = 'rectangle', size = [4, 6], blocks = true }", 1 - 24 / area}}) {
    for (const std::string& surfaces :
         {formatted("{{ thickness = 1, material = 1.5, diameter = 20, aperture = {} }}, {{ diameter = 20 }}", aperture),
          formatted("{{ thickness = 3, aperture = {} }}, {{ thickness = 1, material = 1.5, diameter = 20 }}, {{ "
                    "diameter = 20 }}",
                    aperture)})
      EXPECT_NEAR(power_on(trace(beam(9) + lens(surfaces, "finish = 'clear'") + screen("behind", 50)), "behind"),
                  passed, 2e-3)
          << surfaces;
  }
}

TEST_P(Lenses, ABackSilveredMirrorHasOneFrontFace) {
  const auto result = trace(exact_ray("position = [0, 0, -1]") +
                            lens("{ radius = -50, thickness = 3, material = 1.5, diameter = 20 }, { radius = -80, "
                                 "thickness = -3, material = 'mirror', diameter = 20 }, "
                                 "{ radius = -50, diameter = 20 }",
                                 "") +
                            screen("before", -5) + "[finish.half]\nreflect = 0.5\n[face.lens.2]\nfinish = 'half'");
  EXPECT_NEAR(power_on(result, "before"), 0.04 + 0.96 * 0.96 * 0.5 / (1 - 0.5 * 0.04), 1e-12);
}

TEST_P(Lenses, GhostsAreKeptApartFromTheDirectLight) {
  const auto result = trace(exact_ray("position = [0, 0, -1]") +
                            lens("{ thickness = 1, material = 1.5, diameter = 20 }, { thickness = 9, diameter = 20 }",
                                 "image = { size = [5, 5], pixels = [3, 3], ghosts = true }"));
  const auto& ghosts = result.detectors.at("image").ghosts.value();
  EXPECT_NEAR(ghosts.direct_power, 0.9216, 1e-12);
  EXPECT_NEAR(ghosts.ratio, 0.0016 / (1 - 0.0016), 1e-12);
  EXPECT_NEAR(ghosts.irradiance[4] * 25 / 9, ghosts.power, 1e-15);
}

/// A copy of the lens of ghosts.toml, with its light and its sensor.
void add_lit_lens(optics::Scene& scene, const std::string& name, double x, double scale, double source_distance) {
  optics::Scene copy = optics::load_scene(example("ghosts.toml"), {"object.sensor.detector.pixels=[1,1]"});
  optics::Source& sun = copy.sources[0];
  sun.name = name;
  sun.radius = {12 * scale};  // Wider than the pupil, so that the result depends on where the edges are.
  for (int axis = 0; axis < 3; ++axis)
    sun.position.at(axis) = (sun.position.at(axis) - source_distance * sun.direction.at(axis)) * scale;
  sun.position[0] += x;
  scene.sources.push_back(sun);
  for (optics::LensSurface& surface : copy.objects[0].prescription.surfaces) {
    if (surface.radius) *surface.radius *= scale;
    surface.thickness *= scale;
    surface.diameter *= scale;
  }
  copy.objects[1].shape.size = {36 * scale, 36 * scale};
  for (optics::Object& object : copy.objects) {
    object.name += name;
    object.position = {x, 0, object.position[2] * scale};
    object.rotation = {0, 0, 33};
    scene.objects.push_back(object);
  }
}

void expect_single_matches_double(const std::string& device, optics::Scene scene) {
  scene.trace = {.rays = 16384, .min_power = 1e-3};
  const auto single = trace_on(device, scene);
  scene.trace.precision = optics::Precision::float64;
  for (const auto& [name, detector] : trace_on(device, scene).detectors) {
    EXPECT_GT(detector.power, 0.3);
    EXPECT_NEAR(power_on(single, name) / detector.power, 1, 1e-4) << name;
  }
}

TEST_P(Lenses, SinglePrecisionHoldsForTwoCopiesAHundredMetresApart) {
  optics::Scene scene;
  add_lit_lens(scene, "A", 0.3, 1, 1);
  add_lit_lens(scene, "B", 100'000.3, 1, 1);
  expect_single_matches_double(GetParam(), scene);
}

TEST_P(Lenses, SinglePrecisionHoldsForLightFromAHundredMetres) {
  optics::Scene scene;
  add_lit_lens(scene, "A", 0, 1, 100'000);
  expect_single_matches_double(GetParam(), scene);
  scene.sources[0].type = optics::SourceType::point;
  scene.sources[0].radius.clear();
  scene.sources[0].half_angle = 0.007;
  expect_single_matches_double(GetParam(), scene);
}

TEST_P(Lenses, SinglePrecisionHoldsForALensOfOneMillimetre) {
  optics::Scene scene;
  add_lit_lens(scene, "A", 0, 1 / 32.0, 1);
  expect_single_matches_double(GetParam(), scene);
}

}  // namespace
}  // namespace fulgor
