// Triangles, profiles, copies and CAD models.
#include "core/format.hpp"
#include "optics/trace/model.hpp"
#include "support/bumpy_ball.hpp"
#include "support/chi_square.hpp"

namespace fulgor {
namespace {

using std::numbers::pi;

ON_EVERY_DEVICE(Meshes);

/// The first object takes the mesh for its shape.
optics::Scene with_mesh(const std::string& text, std::shared_ptr<const Mesh> mesh, const Overrides& overrides = {}) {
  optics::Scene scene = scene_from(text, overrides);
  scene.objects[0].shape = {.kind = ShapeKind::mesh, .mesh = std::move(mesh)};
  return scene;
}

std::string ball(std::string_view more) {
  return formatted("[[object]]\nname = 'ball'\nshape = 'sphere'\nradius = 1\n{}\n", more);
}

std::string stored(const std::string& name) { return data_file("optics/" + name).string(); }

TEST_P(Meshes, NoRayLeaksThroughAnEdgeOrAVertex) {
  const auto mesh = bumpy_ball(24, 0.15);
  optics::Scene scene = with_mesh(
      "trace = { rays = 50000, mode = 'monte-carlo', max_hits = 16 }\nsource = [{ type = 'point' }]\n"
      "finish.white.scatter.reflect = 1\n" +
          ball("finish = 'white'"),
      mesh);
  for (const auto& [a, b, c] : mesh->triangles) {
    const auto [x, y, z] = mesh->vertices[a];
    const Vector other = mesh->vertices[b];
    for (const Vector aim : {Vector{x, y, z}, {x + other[0], y + other[1], z + other[2]}})
      scene.sources.push_back({.direction = aim, .power = 1e-3});
  }
  for (const auto precision : {optics::Precision::float32, optics::Precision::float64}) {
    scene.trace.precision = precision;
    const auto result = trace(scene);
    EXPECT_EQ(result.power.escaped + result.power.lost, 0);
    EXPECT_EQ(result.segments, 16U * 50000);
  }
}

TEST_P(Meshes, LightLeavesASliverWhereItArrived) {
  constexpr std::uint32_t kSlivers = 3600;
  auto fan = std::make_shared<Mesh>();
  fan->vertices.push_back({0, 0, 0});
  for (std::uint32_t i = 0; i < kSlivers; ++i) {
    fan->vertices.push_back(to_vector(about_z(100.0, double(i) / kSlivers, 0.0)));
    fan->triangles.push_back({0, 1 + i, 1 + (i + 1) % kSlivers});
  }
  const optics::Scene scene = with_mesh(
      "trace.rays = 2000\nsource = [{ type = 'beam', radius = 0.05, position = [0, 0, -1] }]\n" +
          ball("finish = 'mirror'") +
          "[[object]]\nname = 'back'\nshape = 'disc'\nradius = 0.055\nposition = [0, 0, -2]\ndetector.pixels = [1, 1]",
      fan);
  EXPECT_NEAR(trace(scene).detectors.at("back").power, 1, 1e-6);
}

TEST_P(Meshes, ALampWithinAMeshTouchesItOnlyIfItIsOnIt) {
  const auto mesh = bumpy_ball(24, 0.15);
  optics::Scene scene = with_mesh("trace.rays = 1000\nsource = [{ type = 'point' }]\n" + ball(""), mesh);
  EXPECT_FALSE(optics::make_model(scene).features.contacts);
  EXPECT_NEAR(trace(scene).power.absorbed, 1, 1e-9);
  scene.sources[0].position = mesh->vertices[100];
  EXPECT_TRUE(optics::make_model(scene).features.contacts);
}

TEST_P(Meshes, ASolidOfTrianglesPassesTheFresnelSeriesAloneOrTouchingAnother) {
  const std::string slab =
      "[[object]]\nname = 'slab'\nshape = 'extrusion'\nprofile = [[-9, -9], [9, -9], [9, 9], [-9, 9]]\nlength = 2\n"
      "position = [0, 0, 2]\nmaterial = 1.5\n";
  const std::string touching = plate("glass", 3, 4, "material = 2.25");
  const double odds = 0.04 / 0.96 * 2;
  const double last = square(1.25 / 3.25);
  for (const auto& [precision, tolerance] :
       {std::pair{"trace.precision=double", 1e-9}, {"trace.precision=single", 1e-6}}) {
    EXPECT_NEAR(power_on(trace(exact_ray() + slab + screen("behind", 5), {precision}), "behind"), 1 / (1 + odds),
                tolerance);
    for (const std::string& pair : {slab + touching, touching + slab})
      EXPECT_NEAR(power_on(trace(exact_ray() + pair + screen("behind", 5), {precision}), "behind"),
                  1 / (1 + odds + last / (1 - last)), tolerance);
  }
}

TEST_P(Meshes, SmoothNormalsMakeAFacetedBallFocusLikeARoundOne) {
  // A ball's paraxial focus is n r / (2 (n - 1)) from its centre.
  optics::Scene scene =
      with_mesh("trace.rays = 4096\nsource = [{ type = 'beam', radius = 0.1, position = [0, 0, -2] }]\n" +
                    ball("material = 1.5\nfinish = 'clear'\nrotation = [90, 0, 0]") + target({0, 0, 1.5}, 2e-3),
                bumpy_ball(64, 0));
  EXPECT_LT(power_on(trace(scene), "target"), 0.2);
  scene.objects[0].shape.smooth = true;
  EXPECT_NEAR(power_on(trace(scene), "target"), 1, 1e-6);
}

TEST_P(Meshes, AnOpenMeshIsASurfaceButNoSolid) {
  const auto mesh = bumpy_ball(4, 0);
  mesh->triangles.erase(mesh->triangles.begin());
  const std::string scene = "trace.rays = 4096\nsource = [{ type = 'point' }]\n" + ball("");
  EXPECT_GT(trace(with_mesh(scene, mesh)).power.escaped, 0.01);
  EXPECT_TRUE(mentions(refusal([&] { trace(with_mesh(scene + "material = 1.5", mesh)); }), {"scene.toml:", "hole"}));
}

TEST_P(Meshes, StoredSolidsHoldTheirVolumesOfLight) {
  SKIP_WITHOUT_DATA();
  // A faint absorber takes from a beam in proportion to its volume.
  for (const auto& [file, volume] : {std::pair{"prism.stl", 1000.0},
                                     {"calibration_cube.stl", 7938.68},
                                     {"objective_mount.stl", 4249.13},
                                     {"diamond.obj", 1.53216e6}}) {
    const std::string scene = formatted(R"(trace = {{ rays = 65536, precision = "double" }}
      source = [{{ name = "beam", type = "beam", fill = "solid", direction = [1, 2, 3], irradiance = 1e6 }}]
      material.tint = {{ index = 1, absorption = 1e-7 }}
      object = [{{ name = "solid", shape = "mesh", file = '{}', material = "tint" }}])",
                                        stored(std::string("cad/") + file));
    EXPECT_NEAR(trace(scene).absorbed.at("solid") / 1e-7, volume, 0.01 * volume) << file;
    trace(scene, {"material.tint.index=1.6", "trace.precision=single", "trace.mode=monte-carlo", "trace.max_hits=50"});
  }
}

TEST_P(Meshes, CadPartsColoursAndFacesTakeTheirFinishes) {
  const std::string scene =
      exact_ray("direction = [1, 0.3, 0]\nposition = [0, 0, 10]") +
      "[finish]\na.reflect = 0.1\nb.reflect = 0.2\nc.reflect = 0.3\n" +
      formatted("[[object]]\nname = 'cad'\nshape = 'mesh'\nfile = '{}'\n", example("barrel.step").string());
  const auto kept = [&](Overrides overrides) {
    overrides.emplace_back("trace.max_hits=1");
    return trace(scene, overrides).power.cut;
  };
  const std::string by_part = "object.cad.finish_by_part={barrel='a', hood='c'}";
  EXPECT_EQ(kept({}), 0);
  EXPECT_NEAR(kept({by_part}), 0.1, 1e-12);
  EXPECT_NEAR(kept({by_part, "object.cad.finish_by_color={'#303030'='b'}"}), 0.2, 1e-12);
  EXPECT_NEAR(kept({by_part, "face.cad={1.finish='c', 2.finish='c', 3.finish='c', 4.finish='c'}"}), 0.3, 1e-12);
  EXPECT_TRUE(mentions(refusal([&] { kept({"object.cad.finish_by_part={lid='a'}"}); }), {"no part", "barrel, hood"}));
}

TEST_P(Meshes, ALensABracketAMeasuredPaintAndAnLedAgreeWithTheCpuInDouble) {
  SKIP_WITHOUT_DATA();
  const std::string scene =
      formatted(R"(catalogs = ['{}']
    trace = {{ rays = 200000, min_power = 1e-2 }}
    source = [{{ type = "rays", file = '{}', position = [0, 0, -25] }}]
    finish.black.scatter = {{ file = '{}', children = 2 }}
    object = [{{ name = "lens", shape = "prescription", file = '{}', image = {{ size = [60, 60], ghosts = true }} }},
              {{ name = "bracket", shape = "mesh", file = '{}', position = [0, 0, 30], finish = "black" }}]
    far_field = [{{ name = "back", direction = [0, 0, -1], half_angle = 90 }}])",
                stored("glass/schott.agf"), stored("rays/led_blue_100k.tm25ray"), stored("bsdf/AnoBlackEC1onAlum.bsdf"),
                stored("lenses/cooke_triplet.zmx"), stored("cad/camera_bracket.step"));
  const auto result = trace(scene);
  const auto other = trace_on("cpu", scene_from(scene, {"trace.precision=double", "trace.seed=1"}));
  EXPECT_GT(result.absorbed.at("bracket"), 0.01);
  for (const auto& [name, detector] : result.detectors) {
    EXPECT_NEAR(detector.power, power_on(other, name), 4 * std::hypot(detector.error, other.detectors.at(name).error))
        << name;
    EXPECT_LT(detector.error, 0.03 * detector.power) << name;
  }
}

ON_EVERY_DEVICE(Profiles);

/// Of acceptance 20 degrees and exit radius 5, which is 53.90282 long.
std::string concentrator(std::string_view source, std::string_view more) {
  return formatted(R"(trace = {{ rays = 65536, polarization = false }}
    source = [{{ name = "lamp", position = [0, 0, -26.9514], {} }}]
    object = [{{ name = "cpc", shape = "cpc", angle = 20, radius = 5, finish = "mirror", tolerance = 2e-3 {} }},
              {{ name = "exit", shape = "rectangle", size = [11, 11], position = [0, 0, 26.9514], detector = {{}} }}])",
                   source, more);
}

TEST_P(Profiles, AConcentratorKeepsEtendue) {
  EXPECT_TRUE(agrees(trace(concentrator("type = 'lambertian', radius = 14.619022", "")).detectors.at("exit"),
                     0.1169777784, 0.01));
  EXPECT_TRUE(
      agrees(trace(concentrator("type = 'lambertian', size = [29.238044, 10]", ", width = 10")).detectors.at("exit"),
             0.3420201433, 0.005));
}

TEST_P(Profiles, ATroughAcceptsAllWithinItsAngleAndNothingBeyond) {
  for (const double angle : {0.0, 10.0, 19.9, 20.1, 40.0}) {
    const std::string beam =
        formatted("type = 'beam', size = [{}, 5], angles.x = {}", 29.2 * std::cos(radians(angle)), angle);
    const auto result =
        trace(concentrator(beam, ", width = 10"),
              {"trace.rays=4096", formatted("source.lamp.position=[{},0,-46.95141]", -20 * std::tan(radians(angle)))});
    EXPECT_NEAR(power_on(result, "exit"), angle < 20 ? 1 : 0, 1e-6) << angle;
  }
}

TEST_P(Profiles, ConesAndVanesCastTheirShadowsAndMirrorByTheirSlopes) {
  const std::string beam = "trace.rays = 65536\nsource = [{ type = 'beam', radius = 10, position = [0, 0, -9] }]\n" +
                           screen("behind", 20) + "[[object]]\nname = 'o'\n";
  const std::string vane = beam + "shape = 'vane'\nradius = 9\ninner_radius = 5\nthickness = 2\nbevel = 45\n";
  EXPECT_TRUE(
      agrees(trace(beam + "shape = 'cone'\nradius = 8\nend_radius = 2\nlength = 3").detectors.at("behind"), 0.4, 1e-3));
  EXPECT_TRUE(agrees(trace(vane).detectors.at("behind"), 0.44, 1e-3));
  // Turned over, the bevel from r = 5 to 7 sends the light across the axis, and then back.
  const auto result =
      trace(vane + "rotation = [180, 0, 0]\n[face.o.bevel]\nfinish = 'mirror'\n" + sky(0.01, "direction = [0, 0, -1]"));
  EXPECT_TRUE(agrees(result.detectors.at("sky"), 0.24, 2e-3));
}

ON_EVERY_DEVICE(Copies);

TEST_P(Copies, TenThousandBallsCastTheirShadows) {
  const std::string scene =
      "trace.rays = 100000\nsource = [{ type = 'beam', size = [300, 300], position = [0, 0, -2] }]\n" +
      ball("array = { count = [100, 100, 1], spacing = [3, 3, 0] }") + screen("behind", 2);
  EXPECT_TRUE(agrees(trace(scene).detectors.at("behind"), 1 - pi / 9, 0.003));
  // A mesh of 8 rings has a regular polygon of 16 sides for its outline.
  EXPECT_TRUE(
      agrees(trace(with_mesh(scene, bumpy_ball(8, 0))).detectors.at("behind"), 1 - 8 * std::sin(pi / 8) / 9, 0.003));
}

TEST_P(Copies, AnArrayOfPlatesIsAPile) {
  const auto result = trace(
      "trace = { rays = 50000, mode = 'monte-carlo' }\nsource = [{ type = 'ray', position = [0, 0, -99] }]\n" +
      plate("pile", -0.5, 0.5,
            "material = 1.5\ninstances = [[0, 0, 0], [0, 0, 2]]\narray = { count = [1, 1, 10], spacing = [0, 0, 4] }") +
      screen("behind", 99));
  EXPECT_TRUE(agrees(result.detectors.at("behind"), 0.375, 0.01));
}

TEST_P(Copies, GroupsPlaceObjectsSourcesAndOtherGroups) {
  const std::string groups = R"([[group]]
    name = "bench"
    position = [10, 0, 0]
    rotation = [0, 90, 0]
    [[group]]
    name = "arm"
    parent = "bench"
    position = [0, 3, 5]
    )";
  const auto result =
      trace(exact_ray("parent = 'arm'") + groups +
            "[[object]]\nname = 'fold'\nshape = 'disc'\nradius = 1e-6\nparent = 'arm'\nfinish = 'mirror'\n"
            "instances = [{ position = [0, 0, 2], rotation = [45, 0, 0] }]\n" +
            target({17, 9, 0}, 1e-6, {90, 0, 0}));
  EXPECT_EQ(power_on(result, "target"), 1);
}

}  // namespace
}  // namespace fulgor
