// `fulgor view`.
#include <array>
#include <cmath>
#include <fstream>

#include "core/format.hpp"
#include "support/command.hpp"

namespace fulgor {
namespace {

using Views = Command;

TEST_F(Views, NameTheFacesAndLeaveARunsReportAlone) {
  ASSERT_EQ(run("trace diffuser.toml --device cpu --rays 64").status, 0);
  const std::string report = contents(folder_ / "fulgor-out/diffuser/report.html");
  const Outcome outcome = run("view diffuser.toml");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(mentions(outcome.out, {"sensor; faces surface", "None was found", "can miss", "diffuser/view.html"}));
  EXPECT_TRUE(contents(folder_ / "fulgor-out/diffuser/report.html") == report);
  EXPECT_TRUE(contents(folder_ / "fulgor-out/diffuser/view.html").starts_with("<!doctype html>"));
}

TEST_F(Views, FlagWhatAnOverrideMovesIntoSomethingElse) {
  const Outcome outcome =
      run("view diffuser.toml -o out --json --set object.sensor.position=[0,0,50] --set "
          "object.sensor.rotation=[30,0,0]");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto overlaps = outcome.json()["overlaps"];
  ASSERT_EQ(overlaps.size(), 1);
  EXPECT_EQ(overlaps[0]["kind"], "crossing");
  EXPECT_EQ(overlaps[0]["objects"], (std::vector<std::string>{"diffuser", "sensor"}));
  EXPECT_NEAR(overlaps[0]["at"][1], 0, 1e-3);
  EXPECT_NEAR(overlaps[0]["at"][2], 50, 1e-3);
  EXPECT_EQ(outcome.json()["page"], "out/view.html");
}

TEST_F(Views, ListTheSolidsOfAMeshWhichObjectsCanThenPick) {
  // Two cubes in one part, of sides 2 and 4, with their lower faces at z = 1 and z = 10.
  std::string cubes;
  for (const auto& [side, z, first] : {std::array{2, 1, 0}, {4, 10, 8}}) {
    cubes += "o cube\n";
    for (int corner = 0; corner < 8; ++corner)
      cubes += formatted("v {} {} {}\n", side * (corner % 2) - 1, side * (corner / 2 % 2) - 1, z + side * (corner / 4));
    for (const auto& [a, b, c, d] :
         {std::array{1, 3, 4, 2}, {5, 6, 8, 7}, {1, 2, 6, 5}, {3, 7, 8, 4}, {1, 5, 7, 3}, {2, 4, 8, 6}})
      cubes += formatted("f {} {} {} {}\n", first + a, first + b, first + c, first + d);
  }
  std::ofstream(folder_ / "cubes.obj") << cubes;
  std::ofstream(folder_ / "cubes.toml") << R"(
    trace = { rays = 1, precision = "double" }
    source = { type = "ray", position = [0.1, 0.2, 0] }
    material = { thin = { index = 1, absorption = 0.1 }, dense = { index = 1, absorption = 0.3 } }
    object = [{ name = "rest", shape = "mesh", file = "cubes.obj", without_solids = [2], material = "thin" },
              { name = "picked", shape = "mesh", file = "cubes.obj", solids = [2], material = "dense" }])";

  const Outcome listing = run("view cubes.toml --set object.rest.without_solids=[]");
  EXPECT_TRUE(mentions(listing.out, {"1 of rest", "2 of rest", "from (-1, -1, 10) to (3, 3, 14)"})) << listing.err;
  const auto solids = run("view cubes.toml --json").json()["objects"]["picked"]["solids"];
  ASSERT_EQ(solids.size(), 1);
  EXPECT_EQ(solids[0]["number"], 2);

  const auto objects = run("trace cubes.toml --device cpu --json").json()["objects"];
  EXPECT_NEAR(objects["rest"]["absorbed"], 1 - std::exp(-0.2), 1e-9);
  EXPECT_NEAR(objects["picked"]["absorbed"], std::exp(-0.2) * (1 - std::exp(-1.2)), 1e-9);
  EXPECT_TRUE(mentions(run("view cubes.toml --set object.picked.solids=[3]").err, {"no solid 3", "last is 2"}));
  EXPECT_TRUE(
      mentions(run("view cubes.toml --set object.rest.without_solids=[1,2]").err, {"no solid of the mesh is kept"}));
}

TEST_F(Views, TakeALensFile) {
  const auto summary = run("view double_gauss.zmx --field 5 --json").json();
  EXPECT_EQ(summary["objects"]["lens"]["faces"][10], "11");
  EXPECT_TRUE(summary["overlaps"].empty());
}

TEST_F(Views, RefuseASceneThatCouldNotBeTraced) {
  const Outcome outcome = run("view diffuser.toml -o out --set object.sensor.size=[-1,1]");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(mentions(outcome.err, {"size"}));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
}

}  // namespace
}  // namespace fulgor
