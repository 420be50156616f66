// Scenes that are well formed, but cannot be what was meant.
#include "core/format.hpp"
#include "radiance/job/folder.hpp"
#include "support/gas.hpp"
#include "support/messages.hpp"

namespace fulgor::radiance {
namespace {

Scene grey_layout(const std::vector<std::string>& volumes, const std::string& sensor = "") {
  std::string text = "spectrum.points = [2300]";
  for (const std::string& volume : volumes) text += "\n[[volume]]\ntemperature = 900\nabsorption = 1\n" + volume;
  return gas_scene(text + std::string(kProbe) + sensor);
}

Volume grey_sky() {
  return {.atmosphere = std::make_shared<AtmosphereProfile>(GasTable{.temperature{290, 270}}, std::vector{0.0, 10.0})};
}

TEST(Layouts, AVolumeWithinALaterOneIsDoubted) {
  const auto is_doubted = [](const Scene& scene) {
    return bool(any_mentions(make_model(scene).diagnostics, {"scene.toml:2", "Volume 1 lies wholly within volume 2"}));
  };
  const auto hides = [&](const std::string& first, const std::string& later) {
    return is_doubted(grey_layout({first, later}));
  };
  const auto ball = [](double radius) { return formatted("shape = 'sphere'\nradius = {}", radius); };
  const std::string cube = "shape = 'box'\nsize = [2, 2, 2]";
  const std::string drum = "shape = 'cylinder'\nradius = 1\nlength = 2";
  for (const std::string& shape : {cube, drum, ball(1)}) {
    EXPECT_TRUE(hides(shape, shape));
    EXPECT_TRUE(hides(shape, cube));
    EXPECT_FALSE(hides(shape + "\nposition = [0.01, 0, 0]", cube));
  }
  EXPECT_TRUE(hides(cube, ball(1.74)));
  EXPECT_FALSE(hides(cube, ball(1.73)));
  EXPECT_TRUE(hides(drum, ball(1.42)));
  EXPECT_FALSE(hides(drum, ball(1.41)));
  EXPECT_FALSE(hides(cube, drum));
  EXPECT_FALSE(hides(cube + "\nrotation = [0, 0, 10]", cube));

  Scene scene = grey_layout({ball(1) + "\nposition = [0, 0, 100]"});
  scene.volumes.push_back(grey_sky());
  EXPECT_TRUE(is_doubted(scene));
  std::swap(scene.volumes[0], scene.volumes[1]);
  EXPECT_TRUE(make_model(scene).diagnostics.empty());
}

TEST(Layouts, ASensorBelowTheGroundIsRefused) {
  const auto under_sky = [](const std::string& sensor) {
    Scene scene = grey_layout({}, sensor);
    scene.volumes.push_back(grey_sky());
    return make_model(scene).diagnostics;
  };
  EXPECT_TRUE(mentions(refusal([&] { under_sky("position = [0, 0, -5000]"); }),
                       {"scene.toml:4", "5000 m below the ground", "Raise it"}));
  EXPECT_TRUE(under_sky("position = [0, 0, 0]").empty());
  EXPECT_TRUE(under_sky("position = [1e6, 0, -5000]").empty());  // The planet curves away.
  EXPECT_TRUE(any_mentions(under_sky("type = 'camera'\nsize = [4, 4]\ndirection = [0, 1, 0]"), {"start below"}));
}

TEST(Layouts, ASpectrumThatLooksLikeMicrometresIsDoubted) {
  const auto warnings = [](const std::string& spectrum) {
    return make_model(gas_scene("[spectrum]\npoints = [4.2]\n" + spectrum + std::string(kProbe))).diagnostics;
  };
  EXPECT_TRUE(any_mentions(warnings(""), {"scene.toml:1", "unit = \"um\""}));
  EXPECT_TRUE(warnings("unit = 'cm-1'").empty());
}

TEST(Layouts, AnIntensityThatRestsOnFewRaysIsDoubted) {
  const auto warnings = [](const std::string& framing) {
    const Scene scene = gas_scene(
        "spectrum.points = [2000]\n[[volume]]\nshape = 'sphere'\nradius = 1\ntemperature = 1500\nabsorption = 0.7\n"
        "[[volume]]\nshape = 'sphere'\nradius = 1\nposition = [30, 0, 0]\ntemperature = 300\n"
        "[[sensor]]\nname = 'round'\ntype = 'intensity'\nangles = [0, 50]\npixels = [64, 64]\n" +
        framing);
    return solve_on("cpu", scene).warnings;
  };
  EXPECT_TRUE(any_mentions(warnings(""), {"fewer than 100 rays", "sensor \"round\"", "position and size"}));
  EXPECT_FALSE(any_mentions(warnings("position = [0, 0, 0]\nsize = [2.2, 2.2]"), {"fewer than"}));
}

TEST(Layouts, WarningsAreTheSameAfterResumeAndMerge) {
  const std::string ball = "shape = 'sphere'\nradius = 1\nposition = [0, 0, 5]";
  const Scene scene = grey_layout({ball, ball}, "[[sensor]]\nname = 'away'\ndirection = [0, 0, -1]");
  const Scratch folder;
  const std::vector<std::string> first = start_job(folder / "all", scene, {.device = "cpu"}).result.warnings;
  ASSERT_EQ(first.size(), 2);
  EXPECT_TRUE(mentions(first[0], {"scene.toml:2", "wholly within"}));
  EXPECT_TRUE(mentions(first[1], {"No ray of sensor \"away\" meets a volume", "direction"}));
  EXPECT_EQ(resume_job(folder / "all", {.device = "cpu"}).result.warnings, first);
  for (const int index : {0, 1}) start_job(folder / std::to_string(index), scene, {.device = "cpu", .shard{index, 2}});
  EXPECT_EQ(merge_jobs({folder / "0", folder / "1"}, folder / "merged").result.warnings, first);
}

}  // namespace
}  // namespace fulgor::radiance
