// `fulgor view`.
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
