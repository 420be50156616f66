// The commands explain and backward.
#include "support/command.hpp"

namespace fulgor {
namespace {

TEST_F(Command, ExplainGivesThePathsOfARegionAsJson) {
  const auto traced =
      run("trace ghosts.toml --rays 256 --set trace.paths=true --json -o out").json()["detectors"]["sensor"];
  const Outcome outcome = run("explain out --detector sensor --region -18,-18,18,18 --path 2 --json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto answer = outcome.json();
  for (const char* key : {"format", "device", "digest", "longest_launch_ms", "warnings", "seconds", "error"})
    EXPECT_TRUE(answer.contains(key)) << key;
  EXPECT_NEAR(answer["power"].get<double>(), traced["power"].get<double>(), 1e-6);
  const auto& ghost = answer["paths"][1];
  EXPECT_EQ(ghost["events"], traced["paths"][1]["events"]);
  EXPECT_EQ(ghost["events"][0], (nlohmann::json{{"face", "lens.1"}, {"kind", "transmit"}}));
  EXPECT_GT(ghost["peak_irradiance"], 0);
  EXPECT_EQ(answer["imaged_path"]["rays"][0].size(), ghost["events"].size() + 2);
  for (const char* file : {"explanation.json", "path.png", "region.png", "report.html"})
    EXPECT_TRUE(std::filesystem::exists(folder_ / "out/explain" / file));
  EXPECT_TRUE(mentions(run("explain out --filter 'reflected at lens.11' --sort peak").out,
                       {"the brightest spot", "100.00%", "reflected at lens.11"}));
}

TEST_F(Command, ExplainAndBackwardNameWhatIsWrong) {
  ASSERT_EQ(run("trace diffuser.toml --rays 64 -o out").status, 0);
  const std::vector<std::pair<std::string, std::string>> faults{
      {"explain nowhere", "no checkpoint"},
      {"explain out --detector sensr", "sensor"},
      {"explain out --region 1,2,3", "X0,Y0,X1,Y1"},
      {"explain out --region 0,5,0,5,1,5,1,5", "decimal points"},
      {"explain out --region 60,0,70,1", "The whole is -50,-50,50,50"},
      {"explain out --filter 'hit moon'", "--filter"},
      {"explain out --top 0", "--top"},
      {"explain out --rays 1.5", "whole number"},
      {"explain out -o out", "another folder"},
      {"backward collimator.toml", "far field"},
      {"backward diffuser.toml --temperature -5", "temperature"},
      {"backward diffuser.toml --range 8000,9000", "--temperature"}};
  for (const auto& [arguments, cause] : faults) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_TRUE(mentions(outcome.err, {cause}));
  }
}

TEST_F(Command, TheFaceOfALensImageCanBeSet) {
  const Outcome outcome =
      run("trace telescope.toml --rays 64 --set face.sensor.surface.children=2 --write-scene kept.toml");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(mentions(contents(folder_ / "kept.toml"), {"[face.sensor.surface]\nchildren = 2"}));
}

}  // namespace
}  // namespace fulgor
