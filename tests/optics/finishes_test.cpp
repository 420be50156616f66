// Metals, dispersive films, measured coatings, polarisers, retarders and gratings.
#include <cmath>

#include "core/format.hpp"
#include "core/units.hpp"
#include "support/chi_square.hpp"

namespace fulgor {
namespace {

ON_EVERY_DEVICE(Finishes);

std::string material_from(std::string_view name, const std::string& file) {
  return formatted("[material.{}]\nfile = '{}'\n", name, data_file("optics/nk/" + file + ".yml").string());
}

std::string sheet(std::string_view name, double z, std::string_view finish) {
  return screen(name, z, 100, formatted("finish = '{0}'\n[finish.{0}]\n{1}", name, finish));
}

TEST_P(Finishes, MetalsFromTheirFilesHaveTheirReflectances) {
  SKIP_WITHOUT_DATA();
  for (const auto& [file, wavelength, due] :
       {std::tuple{"Al_Rakic", 563.57, std::array{0.9147181, 0.9392157, 0.8821262}},
        {"Ag_Johnson", 548.6, {0.9828363, 0.9880610, 0.9762646}},
        {"Au_Johnson", 659.5, {0.9625854, 0.9738625, 0.9484081}}}) {
    const std::array lights{"", "angles.y = 45\npolarization = [1, 0, 0]", "angles.y = 45\npolarization = [0, 1, 0]"};
    for (int i = 0; i < 3; ++i) {
      const auto result = trace(exact_ray(formatted("wavelength = {}\n{}", wavelength, lights.at(i))) +
                                sheet("mirror", 1, "metal = 'metal'") + material_from("metal", file));
      EXPECT_NEAR(result.power.escaped, due.at(i), 1e-7) << file;
    }
  }
}

TEST_P(Finishes, FilmsTakeTheirIndicesFromTheirMaterials) {
  SKIP_WITHOUT_DATA();
  // Quarter waves turn the admittance Y under them into n^2 / Y.
  const double high = 2.6479350;
  const double low = 1.3785057;
  const double admittance = square(high / low) * 1.5;
  const auto result = trace(
      exact_ray() + plate("glass", 1, 2, "material = 1.5\nfinish = 'stack'") + material_from("high", "TiO2_Devore-o") +
      material_from("low", "MgF2_Dodge-o") +
      formatted(
          "[face.glass.z_max]\nfinish = 'black'\n[finish.stack]\ncoating = [{{ material = 'high', thickness = {} }}, "
          "{{ material = 'low', thickness = {} }}]",
          137.5 / high, 137.5 / low));
  EXPECT_NEAR(result.power.escaped, square((1 - admittance) / (1 + admittance)), 1e-7);
}

TEST_P(Finishes, AFilmLiesOnAMetalFromEitherSide) {
  // Half a wave is not there at all, and a quarter turns the metal's n + ik into 1.5^2 / (n + ik).
  const std::string mirror = sheet("mirror", 1, "metal = 'm'\ncoating = [{ index = 1.5, thickness = 91.66666667 }]") +
                             "[material.m]\nindex = 1\nextinction = 6";
  const double due = (square(1 - 2.25) + 36) / (square(1 + 2.25) + 36);
  EXPECT_NEAR(trace(exact_ray() + mirror).power.escaped, due, 1e-9);
  EXPECT_NEAR(trace(exact_ray("position = [0, 0, 2]\ndirection = [0, 0, -1]") + mirror).power.escaped, due, 1e-9);
}

TEST_P(Finishes, ACoatingTableIsLinearAndHoldsFromWithinAtTheRefractedAngle) {
  const std::string table = R"([finish.measured.table]
    wavelengths = [500, 600]
    angles = [0, 60]
    rs = [0.1, 0.3, 0.2, 0.4]
    rp = [0.1, 0.0, 0.2, 0.0]
    ts = [0.8, 0.6, 0.7, 0.5]
    tp = [0.8, 0.9, 0.7, 0.9])";
  const std::string scene = exact_ray("wavelength = 525\nangles.y = 30\npolarization = [1, 0, 0]") +
                            plate("glass", 1, 2, "material = 1.5\nfinish = 'measured'") + screen("behind", 3) + table;
  const auto result = trace(scene);
  EXPECT_NEAR(power_on(result, "behind"), square(0.675) / (1 - square(0.225)), 1e-10);
  EXPECT_NEAR(power_on(trace(scene, {"source.ray.polarization=[0,1,0]"}), "behind"),
              square(0.8375) / (1 - square(0.0625)), 1e-10);
  EXPECT_TRUE(any_mentions(result.warnings, {"0 to 60 degrees"}));
  EXPECT_TRUE(any_mentions(trace(scene, {"source.ray.wavelength=700"}).warnings, {"500 to 600 nm"}));
}

TEST_P(Finishes, PolarisersFollowMalus) {
  const std::string scene = exact_ray() + sheet("first", 1, "polarizer.axis = 10") +
                            sheet("second", 2, "polarizer.axis = 40") + screen("behind", 3);
  EXPECT_NEAR(power_on(trace(scene), "behind"), 0.375, 1e-12);
  EXPECT_NEAR(power_on(trace(scene, {"object.second.rotation=[0,0,30]"}), "behind"), 0.125, 1e-12);
  EXPECT_NEAR(power_on(trace(scene, {"finish.second.polarizer={axis=100, leak=1e-4}"}), "behind"), 0.5e-4, 1e-12);
}

TEST_P(Finishes, RetardersTurnTheStokesVector) {
  const std::string scene = exact_ray("polarization = [1, 0, 0]") +
                            sheet("plate", 1, "retarder = { axis = 15, waves = 0.5 }") +
                            screen("behind", 2, 9, "detector.stokes = true");
  const auto stokes = [&](const Overrides& overrides) {
    return trace(scene, overrides).detectors.at("behind").stokes.value().power;
  };
  const auto turned = stokes({});
  EXPECT_NEAR(turned[0], 0.5, 1e-12);
  EXPECT_NEAR(turned[1], std::sqrt(0.75), 1e-12);
  const auto circular = stokes({"finish.plate.retarder={axis=45, waves=0.5, wavelength=275}"});
  EXPECT_NEAR(std::hypot(circular[0], circular[1]), 0, 1e-12);
  EXPECT_NEAR(std::abs(circular[2]), 1, 1e-12);
}

TEST_P(Finishes, APolariserAndAQuarterWaveStopWhatAMirrorSendsBack) {
  const auto result = trace(exact_ray() + sheet("polariser", 1, "polarizer = {}") +
                            sheet("plate", 2, "retarder.axis = 45") + sheet("mirror", 3, "reflect = 1"));
  EXPECT_NEAR(result.absorbed.at("polariser"), 1, 1e-12);
}

TEST_P(Finishes, AnIdealLensImagesAPointByTheLensEquationAtAnyAperture) {
  // 1 / 30 + 1 / 60 = 1 / 20, so the magnification is -2. The lens is turned round, and the group turned and moved.
  const std::string scene = R"(
    trace = { rays = 4096 }
    group = [{ name = "bench", rotation = [20, 30, 40], position = [100, -200, 300] }]
    source = { type = "point", half_angle = 50, position = [3, -1, -30], parent = "bench" }
    finish.lens = { focal_length = 20, transmit = 0.9, reflect = 0.1 }
    object = [{ name = "lens", shape = "disc", radius = 60, finish = "lens", rotation = [180, 0, 0], parent = "bench" },
              { name = "image", shape = "disc", radius = 1e-7, position = [-6, 2, 60], detector.pixels = [1, 1], parent = "bench" }])";
  EXPECT_NEAR(power_on(trace(scene, {"trace.precision=double"}), "image"), 0.9, 1e-12);
  EXPECT_NEAR(power_on(trace(scene, {"trace.precision=single", "object.image.radius=1e-3"}), "image"), 0.9, 1e-6);
}

TEST_P(Finishes, ADivergingAndAConvergingIdealLensExpandABeamAndKeepItsPolarisation) {
  const optics::Result result =
      trace("trace.rays = 65536\nsource = { type = 'beam', size = [8, 8], polarization = [1, 0, 0] }\n" +
            sheet("eyepiece", 1, "focal_length = -5") + sheet("objective", 11, "focal_length = 15") +
            screen("behind", 500, 12, "detector.stokes = true"));
  const optics::DetectorResult& behind = result.detectors.at("behind");
  EXPECT_NEAR(behind.power, 0.25, 1e-3);  // The beam is now 24 wide.
  EXPECT_NEAR(behind.stokes.value().power[0], behind.power, 1e-5);
}

TEST_P(Finishes, AGratingSendsEachOrderAtItsAngleAndKeepsThoseThatCannotLeave) {
  const std::array angles{-54.721247, -29.101078, -8.995206, 10.0, 30.241656, 56.475338};
  for (const auto& [side, sign] : {std::pair{"transmit", 1}, {"reflect", -1}}) {
    std::string orders;
    std::string far_fields;
    for (int m = -3; m <= 3; ++m) orders += formatted("{{ order = {}, {} = {} }},", m, side, 0.03 * (m + 4));
    for (std::size_t i = 0; i < angles.size(); ++i)
      far_fields += formatted(
          "[[far_field]]\nname = '{}'\nhalf_angle = 1e-6\npixels = [1, 1]\nghosts = true\ndirection = [{}, 0, {}]\n", i,
          std::sin(radians(angles.at(i))), sign * std::cos(radians(angles.at(i))));
    const std::string scene =
        exact_ray("angles.x = 10") + far_fields +
        sheet("grating", 1, formatted("grating = {{ lines_per_mm = 600, orders = [{}] }}", orders));
    const auto result = trace(scene);
    for (std::size_t i = 0; i < angles.size(); ++i)
      EXPECT_NEAR(power_on(result, std::to_string(i)), 0.03 * double(i + 1), 1e-12);
    EXPECT_NEAR(result.absorbed.at("grating"), 1 - 0.03 * 21, 1e-12);
    EXPECT_TRUE(agrees(trace(scene, {"trace.mode=monte-carlo", "trace.rays=20000"}).detectors.at("4"), 0.15, 0.03));
  }
}

TEST_P(Finishes, AGratingOnGlassDiffractsIntoIt) {
  const double sine = (std::sin(radians(10)) + 0.33) / 1.5;
  const auto result = trace(exact_ray("angles.y = 10") + plate("glass", 1, 9, "material = 1.5") +
                            target({0, std::tan(radians(10)) + 4 * sine / std::sqrt(1 - sine * sine), 5}, 1e-6) +
                            "[face.glass.z_min]\nfinish = 'ruled'\n[finish.ruled]\n"
                            "grating = { lines_per_mm = 600, axis = 90, orders = [{ order = 1, transmit = 0.8 }] }");
  EXPECT_NEAR(power_on(result, "target"), 0.8, 1e-12);
}

TEST(FinishChecks, PolishWithoutASpecularRayOnGlassIsAWarning) {
  const optics::Scene scene = scene_from(exact_ray() + R"([finish.polish]
    scatter = { model = 'harvey', b0 = 1, l = 0.01, s = -2 }
    [[object]]
    name = 'ball'
    shape = 'sphere'
    radius = 1
    position = [0, 0, 5]
    material = 1.5
    finish = 'polish')");
  EXPECT_TRUE(any_mentions(trace_on("cpu", scene).warnings, {"polish has scatter alone", "coating = []"}));
}

TEST(FinishChecks, AnIdealLensMustBeAFlatSheetAndIsNotLookedBackThrough) {
  const std::string lens = "finish.lens.focal_length = 9\n";
  for (const char* shape : {"shape = 'sphere', radius = 1", "shape = 'box', size = [1, 1, 1], material = 1.5"}) {
    const std::string object = formatted("object = [{{ name = 'odd', finish = 'lens', {} }}]\n", shape);
    EXPECT_TRUE(mentions(refusal([&] { trace_on("cpu", scene_from(lens + object + exact_ray())); }),
                         {"scene.toml:", "odd.", "flat, thin face"}));
  }
  const optics::Scene scene = scene_from(exact_ray() + sheet("lens", 1, "focal_length = 9") + screen("behind", 2));
  EXPECT_TRUE(
      mentions(refusal([&] { optics::look_back(scene, {.detector = "behind"}, {.device = "cpu"}); }), {"ideal lens"}));
}

TEST(FinishChecks, WhatCannotBeUsedIsNamed) {
  for (const auto& [finish, problem] :
       {std::pair{"metal = 'tin'", "no material"},
        {"metal = 'F2'\nreflect = 0.5", "more than one"},
        {"polarizer = {}\nretarder = {}", "face of its own"},
        {"focal_length = 0", "not 0"},
        {"focal_length = 9\ncoating = []", "cannot have a coating"},
        {"focal_length = 9\nreflect = 1", "transmits nothing"},
        {"scatter = { model = 'harvey', b0 = 1, l = 0.01, s = 2 }", "s is 2"},
        {"scatter = { model = 'table' }", "no file or table"},
        {"table = { angles = [0, 0], rs = [0, 0], rp = [0, 0] }", "rising"},
        {"table = { rs = [0.6], rp = [0], ts = [0.6], tp = [0] }", "R + T is 1.2"},
        {"grating = { lines_per_mm = 1, orders = [{ order = 1 }, { order = 1 }] }", "twice"},
        {"reflect = 0.5\ngrating = { lines_per_mm = 1, orders = [{ order = 1, reflect = 0.6 }] }", "1.1"}})
    EXPECT_TRUE(mentions(refusal([&] { trace_on("cpu", scene_from(exact_ray() + sheet("odd", 1, finish))); }),
                         {"scene.toml:", problem}));
}

}  // namespace
}  // namespace fulgor
