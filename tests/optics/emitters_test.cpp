// Every kind of source against its own density: of position, of direction and of wavelength.
#include "support/chi_square.hpp"

#include "core/format.hpp"

namespace fulgor {
namespace {

using Direction = Vec3<double>;
using std::numbers::pi;

ON_EVERY_DEVICE(Emitters);

std::string source(std::string_view keys) {
  return formatted("{}source = [{{ name = 'lamp', {} }}]\n", kCountedRays, keys);
}

std::string file_source(std::string_view type, const std::string& file, std::string_view more = "") {
  return source(formatted("type = '{}', file = '{}'{}", type, data_file("optics/" + file).string(), more));
}

double even(Direction /*d*/) { return 1; }
double by_cosine(Direction d) { return max(d.z, 0.0); }

TEST_P(Emitters, ConesAndCosinesHaveTheirDirections) {
  EXPECT_TRUE(leaves_as(trace(source("type = 'point'") + sky()), even));
  EXPECT_TRUE(
      leaves_as(trace(source("type = 'point', half_angle = 120") + sky()), [](Direction d) { return d.z > -0.5; }));
  EXPECT_TRUE(leaves_as(trace(source("type = 'lambertian', radius = 1") + sky()), by_cosine));
  EXPECT_TRUE(leaves_as(trace(source("type = 'lambertian', size = [1, 2], half_angle = 60") + sky()),
                        [](Direction d) { return d.z > 0.5 ? d.z : 0; }));
  const auto sun = trace(source("type = 'sun', radius = 500, irradiance = 1361") + sky(0.2666 * 1.5));
  EXPECT_TRUE(leaves_as(sun, [](Direction d) { return d.z > std::cos(radians(0.2666)); }));
  EXPECT_NEAR(sun.emitted.at("lamp"), 1361 * pi / 4, 1e-9);
}

TEST_P(Emitters, AreasAreLitEvenly) {
  EXPECT_TRUE(lands_as(trace(source("type = 'beam', size = [2, 4]") + map_at(1, 6)),
                       [](double x, double y) { return std::abs(x) < 1 && std::abs(y) < 2; }));
  EXPECT_TRUE(lands_as(trace(source("type = 'beam', radius = [3, 2], inner_radius = 1") + map_at(1, 6)),
                       [](double x, double y) {
                         const double size = std::hypot(x / 3, y / 2);
                         return size < 1 && size > 1.0 / 3;
                       }));
}

TEST_P(Emitters, AGaussianBeamHasItsWidthAtEveryDistance) {
  const auto width = [](double waist, double z) { return std::hypot(waist, 2 * 1e-3 * z / (pi * waist)); };
  for (const double z : {1e-3, 20.0, 1000.0}) {
    const auto result = trace(source("type = 'gaussian', waist = [0.1, 0.15], m2 = 2, wavelength = 1000") +
                              map_at(z, 4 * width(0.1, z)));
    EXPECT_TRUE(lands_as(result, [&](double x, double y) {
      return std::exp(-2 * (square(x / width(0.1, z)) + square(y / width(0.15, z))));
    })) << z;
  }
}

TEST_P(Emitters, AConvexSurfaceShinesByItsProjectedArea) {
  const std::string lamp = source("type = 'surface', object = 'hot'") + sky() + "[[object]]\nname = 'hot'\n";
  const auto box = [](Direction d) { return 6 * std::abs(d.x) + 3 * std::abs(d.y) + 2 * std::abs(d.z); };
  const auto can = [](Direction d) { return pi * std::abs(d.z) + 6 * std::hypot(d.x, d.y); };
  EXPECT_TRUE(leaves_as(trace(lamp + "shape = 'sphere'\nradius = 3"), even));
  EXPECT_TRUE(leaves_as(trace(lamp + "shape = 'box'\nsize = [1, 2, 3]"), box));
  EXPECT_TRUE(leaves_as(trace(lamp + "shape = 'box'\nsize = [2, 1, 3]\nrotation = [0, 0, 90]\nmaterial = 1.5"), box));
  EXPECT_TRUE(leaves_as(
      trace(lamp + "shape = 'extrusion'\nprofile = [[0, 0], [1, 0], [1, 2], [0, 2]]\nlength = 3\nclosed = true"), box));
  EXPECT_TRUE(leaves_as(trace(lamp + "shape = 'cylinder'\nradius = 1\nlength = 3"), can));
  EXPECT_TRUE(leaves_as(trace(lamp + "shape = 'cylinder'\nradius = 1\nlength = 3", {"source.lamp.faces=['z_min']"}),
                        [](Direction d) { return by_cosine(-d); }));
  EXPECT_TRUE(leaves_as(trace(lamp + "shape = 'disc'\nradius = 1\narray = { count = [3, 1, 1], spacing = [5, 0, 0] }"),
                        by_cosine));
  EXPECT_TRUE(leaves_as(trace(lamp + "shape = 'rectangle'\nsize = [1, 2]", {"source.lamp.side=both"}),
                        [](Direction d) { return std::abs(d.z); }));
}

TEST_P(Emitters, TheWallsOfAFurnaceLightAllWithinItEvenly) {
  for (const auto& [shape, area] : {std::pair{"shape = 'sphere'\nradius = 5", 100 * pi},
                                    {"shape = 'cone'\nradius = 9\nend_radius = 3\nlength = 8\nclosed = true", 210 * pi},
                                    {"shape = 'revolution'\nclosed = true\nprofile = [[0, -5], { to = [0, 5], through "
                                     "= [5, 0] }]\ntolerance = 1e-3",
                                     100 * pi}}) {
    const auto result = trace(source("type = 'surface', object = 'furnace', side = 'inside'") + map_at(1, 6) +
                              "[[object]]\nname = 'furnace'\n" + shape);
    EXPECT_TRUE(lands_as(result, [](double /*x*/, double /*y*/) { return 1; })) << shape;
    EXPECT_TRUE(agrees(result.detectors.at("map"), 2 * 36 / area, 0.015)) << shape;
    EXPECT_EQ(result.power.escaped, 0);
  }
}

TEST_P(Emitters, VolumesAreFilledEvenly) {
  const auto ball = [](double x, double y) { return std::sqrt(max(9 - x * x - y * y, 0.0)); };
  const auto seen = [&](const std::string& keys, const std::string& objects = "") {
    return trace(source("type = 'volume', half_angle = 1e-3, " + keys) + map_at(4, 6) + objects);
  };
  EXPECT_TRUE(lands_as(seen("radius = 3"), ball));
  EXPECT_TRUE(
      lands_as(seen("object = 'gas'", "[[object]]\nname = 'gas'\nshape = 'sphere'\nradius = 3\nmaterial = 1"), ball));
  EXPECT_TRUE(
      lands_as(seen("size = [2, 4, 1]"), [](double x, double y) { return std::abs(x) < 1 && std::abs(y) < 2; }));
  // A clear sheet through a volume is crossed by the light that starts below it.
  EXPECT_TRUE(agrees(
      trace(source("type = 'volume', half_angle = 1, radius = 1, length = 8") + map_at(2, 6)).detectors.at("map"), 0.75,
      0.003));
}

TEST_P(Emitters, AGlowingBallLosesWhatItsSurfaceTraps) {
  // Rays whose lines pass farther than radius / n from the centre are trapped.
  const auto result =
      trace(source("type = 'volume', object = 'ball'") + sky() +
                "[[object]]\nname = 'ball'\nshape = 'sphere'\nradius = 3\nmaterial = 1.5\nfinish = 'clear'",
            {"trace.max_hits=4"});
  EXPECT_TRUE(agrees(result.detectors.at("sky"), 1 - std::pow(1 - 1 / 2.25, 1.5), 0.004));
}

TEST_P(Emitters, AnImageShinesByItsPixels) {
  optics::Scene scene = scene_from(source("type = 'beam', size = [6, 6]") + map_at(1, 6));
  const std::vector<float> values{1, 0, 3, 4, 5, 0.1F};
  scene.sources[0].type = optics::SourceType::image;
  scene.sources[0].picture = std::make_shared<optics::Picture>(3, 2, values);
  scene.sources[0].half_angle = 0;
  EXPECT_TRUE(
      lands_as(trace(scene), [&](double x, double y) { return values.at(int(x / 2 + 1.5) + (y > 0 ? 3 : 0)); }));
}

TEST_P(Emitters, PhotometryFollowsItsTableWithCTowardsMinusY) {
  const auto result = trace(source("type = 'photometry', table = { unit = 'W/sr', c = [0, 90, 360], gamma = [0, 120], "
                                   "values = [2, 0, 6, 0, 2, 0] }") +
                            sky());
  EXPECT_TRUE(leaves_as(result, [](Direction d) {
    const double c = 180 + degrees(std::atan2(d.y, -d.x));
    return (c < 90 ? 2 + 4 * c / 90 : 2 + 4 * (360 - c) / 270) * max(1 - degrees(std::acos(d.z)) / 120, 0.0);
  }));
  EXPECT_NEAR(result.power.emitted, 8 * pi * (1 - std::sqrt(0.75) / radians(120)), 1e-9);
}

TEST_P(Emitters, StoredLuminairesGiveTheirLumensAndWatts) {
  SKIP_WITHOUT_DATA();
  for (const auto& [file, lumens] : {std::pair{"downlight_isym1.ies", 321.25},
                                     {"downlight_isym1.ldt", 321.29},
                                     {"luminaire_isym4.ies", 2757.7},
                                     {"luminaire_isym4.ldt", 2757.7}}) {
    const auto result = trace(file_source("photometry", std::string("photometry/") + file) + sky(180, "color = true"),
                              {"trace.rays=1000"});
    EXPECT_NEAR(result.detectors.at("sky").color.value().lumens, lumens, 2e-5 * lumens) << file;
    EXPECT_TRUE(any_mentions(result.notes, {"no spectrum", "550 nm"}));
  }
  EXPECT_NEAR(trace(file_source("photometry", "photometry/uv_module_b1.ies") + sky(), {"trace.rays=32"}).power.escaped,
              0.12114, 5e-6);
}

TEST_P(Emitters, StoredRaysAreDrawnByTheirFluxAndKeepTheirWavelengths) {
  optics::RaySet set{.flux = 3};
  std::vector<double> fluxes;
  for (int i = 0; i < 1200; ++i) {
    const float flux = i % 12 == 5 ? 0 : float(1 + i % 12);
    set.rays.push_back(
        {{25.4F * (float(i % 12) - 5.5F), 1, 9}, {0, 0, 1}, flux, 400.25F + 10 * float(i % 12) + float(i) / 200});
    if (i < 12) fluxes.push_back(flux);
  }
  optics::Scene scene = scene_from("units = 'in'\n" + source("type = 'ray'") + map_at(1, 12),
                                   {"object.map.detector={pixels=[12,1], spectrum={range=[400,520], bins=12}}"});
  scene.sources[0].type = optics::SourceType::rays;
  scene.sources[0].rays = std::make_shared<optics::RaySet>(set);
  const optics::Result result = trace(scene);
  EXPECT_TRUE(any_mentions(result.warnings, {"a ray file of 1200", "own noise"}));
  const auto& map = result.detectors.at("map");
  EXPECT_NEAR(map.power, 3, 1e-6);
  EXPECT_TRUE(fits(map.irradiance, fluxes, 1e5));
  for (int i = 0; i < 12; ++i) EXPECT_NEAR(map.spectrum.value().power[i], 12 * map.irradiance[i], 1e-9);
}

TEST_P(Emitters, TheStoredLedHasItsWattsLumensAndMeanCosine) {
  SKIP_WITHOUT_DATA();
  const auto result = trace(file_source("rays", "rays/led_blue_100k.tm25ray") + sky(180, "color = true"),
                            {"far_field.sky.pixels=[1,180]"});
  const auto& sky = result.detectors.at("sky");
  double mean_cosine = 0;
  for (int row = 0; row < 180; ++row)
    mean_cosine +=
        sky.irradiance[row] * pi * (square(std::sin(radians(row + 1))) - square(std::sin(radians(row)))) / sky.power;
  EXPECT_NEAR(sky.power, 1.68, 1e-4);
  EXPECT_NEAR(mean_cosine, 0.692304, 4 * 0.24 / std::sqrt(1e5));
  EXPECT_NEAR(sky.color.value().lumens, 54.644, 4 * sky.color.value().error + 0.01 * 54.644);
}

double planck(double nm, double kelvin) { return 1 / (std::pow(nm, 5) * std::expm1(1.438776877e7 / (nm * kelvin))); }

TEST_P(Emitters, SpectraFollowTheirDensities) {
  const auto follows = [&](const std::string& keys, const std::function<double(double)>& density) {
    const auto result = trace(source(keys) + sky(180, "spectrum = { range = [400, 2400], bins = 200 }"));
    const auto& bins = result.detectors.at("sky").spectrum.value().power;
    return fits(bins, pixel_means({200, 1}, [&](double u, double /*v*/) { return density(400 + 2000 * u); }),
                std::reduce(bins.begin(), bins.end()) / result.power.emitted * 1e5);
  };
  EXPECT_TRUE(follows("type = 'ray', spectrum.temperature = 3000", [](double nm) { return planck(nm, 3000); }));
  EXPECT_TRUE(follows("type = 'thermal', radius = 1, temperature = 1500, spectrum.range = [800, 2000]",
                      [](double nm) { return nm > 800 && nm < 2000 ? planck(nm, 1500) : 0; }));
  EXPECT_TRUE(follows("type = 'ray', spectrum.table = [[500, 0], [700, 2], [1500, 1]]", [](double nm) {
    return nm < 700 ? max(nm - 500, 0.0) / 100 : nm < 1500 ? 2 - (nm - 700) / 800 : 0;
  }));
  EXPECT_TRUE(follows("type = 'ray', wavelength = [905, 455], weights = [3, 1]",
                      [](double nm) { return 3 * int(std::abs(nm - 905) < 5) + int(std::abs(nm - 455) < 5); }));
}

TEST_P(Emitters, AContinuumIsAbsorbedAtEachOfItsWavelengths) {
  const auto result =
      trace(source("type = 'ray', spectrum.table = [[400, 1], [800, 1]]") + plate("filter", 1, 2, "material = 'dye'") +
                screen("behind", 3) + "[material.dye]\nindex = 1\nabsorption_table = [[400, 0], [800, 2]]",
            {"trace.sampler=sobol"});
  EXPECT_TRUE(agrees(result.detectors.at("behind"), (1 - std::exp(-2)) / 2, 1e-3));
}

TEST_P(Emitters, AGreyBodyFollowsStefanAndBoltzmann) {
  const double due = 0.8 * 5.670374419e-8 * std::pow(600, 4) * 4 * pi * square(0.05);
  const auto result =
      trace("units = 'cm'\n" + source("type = 'thermal', object = 'ball', temperature = 600, emissivity = 0.8") +
                "object = [{ name = 'ball', shape = 'sphere', radius = 5 }]",
            {"trace.rays=65536", "trace.sampler=sobol"});
  EXPECT_NEAR(result.power.emitted, due, 1e-6 * due);
  EXPECT_NEAR(result.power.escaped, due, 5e-4 * due);  // Rays have weights, so that the tails get some.
}

TEST_P(Emitters, LumensAndColourAreThoseOfTheObserver) {
  const auto color_of = [&](const std::string& keys) {
    return trace(source("type = 'ray', " + keys) + screen("paper", 1, 100, "detector.color = true"),
                 {"trace.sampler=sobol"})
        .detectors.at("paper")
        .color.value();
  };
  const auto laser = color_of("wavelength = 532");
  EXPECT_NEAR(laser.lumens, 604.43, 0.04);
  EXPECT_NEAR(laser.peak_illuminance, laser.lumens / 0.01, 1e-6);
  const auto lamp = color_of("lumens = 900, spectrum = { temperature = 2856, range = [360, 830] }");
  EXPECT_TRUE(agrees({lamp.lumens, lamp.error}, 900, 5e-4));
  EXPECT_NEAR(lamp.x, 0.447535, 1e-4);
  EXPECT_NEAR(lamp.y, 0.407428, 1e-4);
}

TEST_P(Emitters, AFaintSourceCanBeGivenItsShareOfTheRays) {
  const auto result = trace(R"(trace.rays = 4096
    source = [{ name = "sun", type = "ray", power = 1e6, direction = [1, 0, 0] }, { name = "star", type = "ray", power = 1e-3, share = 0.5 }]
    )" + plate("window", 1, 2) +
                            screen("sensor", 3));
  EXPECT_NEAR(power_on(result, "sensor"), 1e-3 * 0.96 / 1.04, 1e-9);
  EXPECT_EQ(result.emitted.at("star"), 1e-3);
}

TEST_P(Emitters, AnyPolarisationArrivesAsItLeft) {
  const auto result = trace(exact_ray("stokes = [0.1, -0.5, 0.7]") + screen("behind", 1, 2, "detector.stokes = true"));
  const auto& stokes = result.detectors.at("behind").stokes.value();
  for (const auto& [which, due] : {std::pair{0, 0.1}, {1, -0.5}, {2, 0.7}}) {
    EXPECT_NEAR(stokes.power.at(which), due, 1e-12);
    EXPECT_NEAR(stokes.maps.at(which)[0], due / 4, 1e-12);
  }
}

TEST(SourceChecks, WhatCannotBeUsedIsNamed) {
  for (const auto& [keys, problem] :
       {std::pair{"type = 'ray', lumens = 1, wavelength = 1064", "cannot be seen"},
        {"type = 'ray', lumens = 1, power = 1", "more than one"},
        {"type = 'point', irradiance = 1", "no area"},
        {"type = 'ray', share = 0.5", "add up to 0.5"},
        {"type = 'ray', stokes = [1, 1, 0]", "more than fully"},
        {"type = 'ray', spectrum = { table = [[400, 1], [500, 1]], range = [600, 700] }", "no light"},
        {"type = 'ray', spectrum.table = [[0.4, 1], [0.7, 1]]", "micrometres"},
        {"type = 'surface', object = 'nothing'", "no object"},
        {"type = 'surface', object = 'map', faces = ['top']", "no face"},
        {"type = 'volume', object = 'map'", "0 solids"},
        {"type = 'photometry'", "no file"}})
    EXPECT_TRUE(
        mentions(refusal([&] { trace_on("cpu", scene_from(source(keys) + map_at(1, 1))); }), {"scene.toml:2", problem}))
        << keys;
}

}  // namespace
}  // namespace fulgor
