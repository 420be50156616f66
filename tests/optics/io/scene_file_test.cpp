// Scene files: what is refused and how, overrides, and writing a scene back.
#include "optics/io/scene_file.hpp"

#include <random>

#include "core/format.hpp"
#include "optics/trace/model.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

constexpr std::string_view kScene = R"(units = "mm"
[trace]
rays = 64
[[source]]
name = "lamp"
type = "beam"
radius = 1
direction = [0, 0, 1]
wavelength = 550
[finish.grey]
reflect = 0.3
transmit = 0.6
[[object]]
name = "ball"
shape = "sphere"
radius = 2.5
position = [0, 0, 5]
material = "N-BK7"
finish = "grey"
[[object]]
name = "sensor"
shape = "rectangle"
size = [9, 9]
position = [0, 0, 20]
detector = { pixels = [4, 4] }
[[object]]
name = "lens"
shape = "prescription"
position = [0, 0, 10]
surfaces = [
  { radius = 10, thickness = 2, material = 1.5, diameter = 6 },
  { radius = -10, diameter = 6 },
]
)";

std::string refusal_of(const std::string& text, const Overrides& overrides = {}) {
  return refusal([&] { make_model(scene_from(text, overrides)); });
}

TEST(SceneFile, EachFaultIsNamedWithItsLineValueAndCure) {
  struct Fault {
    const char *from, *to, *problem, *cure;
  };
  for (const Fault& fault : std::initializer_list<Fault>{
           {"radius = 2.5", "raduis = 2.5", R"(scene.toml:16: "raduis" is not a key of object)",
            R"(Did you mean "radius"?)"},
           {"rays = 64", "ray = 64", R"(scene.toml:3: "ray" is not a key)", R"(Did you mean "rays"?)"},
           {"[trace]", "[Trace]", R"(scene.toml:2: "Trace" is not a key)", R"(Did you mean "trace"?)"},
           {"radius = 2.5", "radius = -2.5", "scene.toml:16: radius is -2.5", "above 0"},
           {"radius = 2.5", "radius = nan", "scene.toml:16: radius is nan", "above 0"},
           {"radius = 2.5", "radius = '2.5 mm'", R"(scene.toml:16: radius is "2.5 mm")", "without quotes or a unit"},
           {"radius = 2.5", "radius = 2,5", "scene.toml:16:", "decimal points"},
           {"\"N-BK7\"", "N-BK7", "scene.toml:18:", "Put names in quotes"},
           {"\"N-BK7\"", "\"mirror\"", "scene.toml:18:", "finish ="},
           {"units = \"mm\"", R"(catalogs = ["C:\Users\a.agf"])", "scene.toml:1:", "single quotes"},
           {"rays = 64", "units = 'm'", "scene.toml:3:", "above the first table"},
           {"radius = 2.5", "", "scene.toml:13: object has no radius", "Add it"},
           {"[0, 0, 5]", "[0, inf, 5]", "scene.toml:17: position is inf", "Give a number from"},
           {"[0, 0, 5]", "[0, 5]", "scene.toml:17: position is [ 0, 5 ]", "list of 3 numbers"},
           {"transmit = 0.6", "transmit = 0.8", "scene.toml:12: the fractions of the finish add up to 1.1", "Lower"},
           {"transmit = 0.6", "scatter.reflect = 0.8", "scene.toml:12: the fractions of the finish add up to 1.1",
            "Lower"},
           {"transmit = 0.6", "coating = []", "scene.toml:12: the finish has both", "Keep one"},
           {"direction = [0, 0, 1]", "direction = [0, 0, 0]", "scene.toml:8: direction is [0, 0, 0]", "not zero"},
           {"wavelength = 550", "wavelength = 0.55", "scene.toml:9: wavelength is 0.55", "multiply by 1000"},
           {"wavelength = 550", "wavelength = 5000", "scene.toml:18: the index of N-BK7 is known from 300 to 2500 nm",
            "Use a wavelength"},
           {"wavelength = 550", "half_angle = 5", R"(scene.toml:9: "half_angle" is not a key of source)", ""},
           {"[4, 4]", "[1e6, 1e6]", "scene.toml:25: pixels is [1000000, 1000000]", "at most 16777216 pixels"},
           {"[4, 4]", "[1e12, 1e12]", "scene.toml:25: pixels is", "at most 16777216 pixels"},
           {"rays = 64", "rays = 0", "scene.toml:3: rays is 0", "from 1 to"},
           {"rays = 64", "rays = 6.4", "scene.toml:3: rays is 6.4", "whole number"},
           {"\"sphere\"", "\"shpere\"", R"(scene.toml:15: shape is "shpere")", R"(Did you mean "sphere"?)"},
           {"\"N-BK7\"", "\"N-BK77\"", R"(scene.toml:18: there is no material or built-in glass "N-BK77")",
            R"(Did you mean "N-BK7"?)"},
           {"finish = \"grey\"", "finish = \"gray\"", R"(scene.toml:19: there is no finish "gray")",
            R"(Did you mean "grey"?)"},
           {"\"sensor\"", "\"ball\"", R"(scene.toml:21: the name "ball" is used twice)", "own name"},
           {"\"sensor\"", "\"../sensor\"", R"(scene.toml:21: the name "../sensor" cannot be used)", "without"},
           {"radius = 10,", "radius = 2,", "scene.toml:31: surface 1 is 6 across", "smaller diameter"},
           {"thickness = 2", "thickness = 0.5", "scene.toml:31: surfaces 1 and 2 cross at a diameter of 4.4",
            "more thickness"},
           {"thickness = 2", "thickness = -2", "scene.toml:31: the glass after surface 1 has a thickness of -2",
            "sign"},
           {"radius = -10,", "radius = -10, material = 2,", "scene.toml:32: the last surface has a material",
            "Add the surface"},
           {"units = \"mm\"", "format = 2", "scene.toml:1: format is 2", "later one"},
           {"units = \"mm\"", "face.lens.7.children = 2", R"(scene.toml:1: "lens" has no face "7")",
            "Its faces are 1, 2, edge_1"},
           {"units = \"mm\"", "face.lense.1.children = 2", R"(scene.toml:1: there is no object "lense")",
            R"(Did you mean "lens"?)"},
           {"units = \"mm\"", "catalogs = ['gone.agf']", "scene.toml:1: cannot read gone.agf", "Check the path"}})
    EXPECT_TRUE(mentions(refusal_of(replaced(std::string(kScene), fault.from, fault.to)), {fault.problem, fault.cure}));
}

TEST(SceneFile, OverridesReachEveryKindOfKey) {
  const Scene scene =
      scene_from(kScene, {"trace.rays=1e9", "trace.mode=monte-carlo", "source.lamp.direction=[0,0.1,1]",
                          "face.lens.2.children=100", "object.lens.surfaces.2.radius=-12", "object.ball.position.3=6",
                          "finish.grey={reflect=1}", "object.2.name='film'"});
  EXPECT_EQ(scene.trace.rays, 1'000'000'000);
  EXPECT_EQ(scene.trace.mode, Mode::monte_carlo);
  EXPECT_EQ(scene.sources[0].direction, (Vector{0, 0.1, 1}));
  EXPECT_EQ(scene.objects[2].faces.at("2").children, 100);
  EXPECT_EQ(scene.objects[2].prescription.surfaces[1].radius, -12);
  EXPECT_EQ(scene.objects[0].position, (Vector{0, 0, 6}));
  EXPECT_EQ(scene.finishes.at("grey").transmit, 0);
  EXPECT_EQ(scene.objects[1].name, "film");
}

TEST(SceneFile, AnOverrideOfAnglesReplacesTheFilesDirection) {
  const Vector direction = scene_from(kScene, {"source.lamp.angles.y=45"}).sources[0].direction;
  EXPECT_DOUBLE_EQ(direction[1] / direction[2], 1);
}

TEST(SceneFile, LikelySlipsAreWarnings) {
  const auto warnings_with = [](const std::string& change) {
    return trace_on("cpu", scene_from(kScene, {change})).warnings;
  };
  EXPECT_TRUE(warnings_with("trace.seed=1").empty());
  EXPECT_TRUE(
      any_mentions(warnings_with("finish.grey={coating=[{index=1.38,thickness=0.0996}]}"), {"0.0996 nm thick"}));
  EXPECT_TRUE(any_mentions(warnings_with("finish.spare.reflect=0.5"), {"Nothing has the finish spare"}));
  EXPECT_TRUE(warnings_with("object.ball.finish=clear").empty());
  EXPECT_TRUE(any_mentions(warnings_with("object.ball.material=0.15"), {"below that of air"}));
  EXPECT_TRUE(any_mentions(warnings_with("object.lens.surfaces=[{material=1.5,diameter=6},{diameter=6}]"),
                           {"has no thickness"}));
  EXPECT_TRUE(any_mentions(warnings_with("object.lens.surfaces=[{material='mirror',thickness=5,diameter=6}]"),
                           {"runs against the light"}));
  EXPECT_TRUE(any_mentions(warnings_with("object.sensor.position=[900,0,0]"), {"No ray reached sensor"}));
  EXPECT_TRUE(
      any_mentions(warnings_with("finish.grey={grating={lines_per_mm=1,orders=[{order=1}]}}"), {"diffracts nothing"}));
}

TEST(SceneFile, ABadOverrideIsBlamedAndNotTheFile) {
  const std::string scene(kScene);
  EXPECT_TRUE(mentions(refusal_of(scene, {"trace.rays=-1"}), {"--set trace.rays=-1: rays is -1"}));
  EXPECT_TRUE(mentions(refusal_of(scene, {"trace.seeed=1"}), {"--set trace.seeed=1:", "\"seed\""}));
  EXPECT_TRUE(mentions(refusal_of(scene, {"source.lamb.power=2"}), {"--set source.lamb.power=2:", "\"lamp\""}));
  EXPECT_TRUE(mentions(refusal_of(scene, {"trace.rays"}), {"KEY=VALUE"}));
  EXPECT_TRUE(mentions(refusal_of(scene, {"trace.rays.x=1"}), {"plain value"}));
}

TEST(SceneFile, EndlessNestingIsRefused) {
  std::string key = "a";
  for (int i = 0; i < 200'000; ++i) key += ".a";
  EXPECT_TRUE(mentions(refusal_of(key + " = 1"), {"scene.toml:1: a key has over 256 parts"}));
  EXPECT_TRUE(mentions(refusal_of(replaced(key, ".a", ".'x,y'") + " = 1"), {"scene.toml:1: a key has over 256 parts"}));
  EXPECT_TRUE(mentions(refusal_of("a = " + std::string(200'000, '[')), {"scene.toml:1:", "nested"}));
  std::string numbers = "0.5";
  for (int i = 0; i < 900; ++i) numbers += formatted(", {}.5", 400 + i);
  EXPECT_EQ(scene_from("source = { type = 'ray', wavelength = [" + numbers + "] }").sources[0].lines.size(), 901U);
}

TEST(SceneFile, DamageGivesALocatedErrorOrAScene) {
  std::mt19937 random(6);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text(kScene);
    const std::size_t at = random() % text.size();
    if (trial % 3 == 0)
      text.resize(at);
    else if (trial % 3 == 1)
      text[at] = char(random());
    else
      text.erase(at, random() % 12);
    const std::string message = refusal_of(text);
    ASSERT_TRUE(message == "(accepted)" || message.starts_with("scene.toml:")) << message;
  }
}

TEST(SceneFile, AWrittenSceneReadsBackToTheSameResult) {
  const Scene scene = scene_from(
      kScene,
      {"source.lamp.wavelength=[450.1,650]", "source.lamp.weights=[1,0.1]", "source.lamp.polarization=[1,1,0]",
       "object.ball.name='bäll #1'", R"(material."a \"b\""={index=1.6,abbe=40,absorption_table=[[400,0.1],[700,0]]})",
       "object.lens.surfaces.1.material='a \"b\"'", "object.lens.surfaces.2.asphere=[0,1e-4]",
       "object.lens.surfaces.2.aperture={size=[1,3],blocks=true}", "object.lens.surfaces.2.thickness=3",
       "finish.ar={coating=[{index=1.38,thickness=100}],scatter=[{transmit=0.1,children=2}]}", "face.lens.1.finish=ar",
       "object.lens.image={size=[3,4],ghosts=true,finish='clear'}", "trace.max_splits=5",
       "trace.seed=9007199254740993"});
  const std::string text = scene_text(scene);
  EXPECT_EQ(scene_text(scene_from(text)), text);
  EXPECT_EQ(trace_on("cpu", scene_from(text)).digest, trace_on("cpu", scene).digest);
}

}  // namespace
}  // namespace fulgor::optics
