// The verdicts, messages and exit statuses for drivers and cards that this machine does not have.

#include "support/devices.hpp"
#include "core/format.hpp"
#include "support/command.hpp"

namespace fulgor {
namespace {

std::string stand_in(std::string_view faults) {
  return formatted("export FULGOR_CUDA_DRIVER={0} FULGOR_NVRTC={0} FULGOR_CACHE=cache FULGOR_STAND_IN='{1}'",
                   kStandInDriver, faults);
}

constexpr const char* kJob = "trace diffuser.toml -o out --set trace.rays=1000 --json";

TEST_F(Command, WithoutAUsableGpuDevicesSaysWhyAutoTakesTheCpuAndCudaFails) {
  for (const auto& [setup, reason] : {std::pair{std::string("export FULGOR_CUDA_DRIVER=gone.so"), "No NVIDIA driver"},
                                      {stand_in("old-driver"), "supports CUDA 11.4"},
                                      {stand_in("without-cuMemAlloc"), "lacks cuMemAlloc"},
                                      {stand_in("no-device"), "sees no GPU"},
                                      {stand_in("watchdog"), "Install NVRTC 12"}}) {
    const Outcome listed = run("devices", setup);
    EXPECT_EQ(listed.status, 0);
    EXPECT_TRUE(mentions(listed.out, {"cpu", "threads", "be used", reason}));
    const auto summary = run(kJob, setup).json();
    EXPECT_TRUE(mentions(summary["device"], {"cpu"}));
    EXPECT_TRUE(mentions(summary["device_choice"], {reason}));
    const Outcome forced = run(std::string(kJob) + " --device cuda", setup);
    EXPECT_EQ(forced.status, 3);
    EXPECT_TRUE(mentions(forced.err, {reason}));
  }
}

TEST_F(Command, AWatchdogCardHasItsVerdictAndRefusesLongSlices) {
  const std::string card = stand_in("watchdog nvrtc-12");
  const auto gpu = run("devices --json", card).json()["gpus"][0];
  for (const auto& [key, value] : std::map<std::string, nlohmann::json>{{"capability", "6.1"},
                                                                        {"multiprocessors", 6},
                                                                        {"fp32_cores", 768},
                                                                        {"fp64_ratio", 32},
                                                                        {"run_time_limit", true},
                                                                        {"compute_preemption", false},
                                                                        {"usable", true},
                                                                        {"slice_ms", 20}})
    EXPECT_EQ(gpu[key], value) << key;
  EXPECT_TRUE(mentions(run("devices", card).out, {"A watchdog applies", "slices of 20 ms"}));
  EXPECT_TRUE(mentions(run("devices", stand_in("future-card")).out, {"unknown"}));
  const Outcome outcome = run(std::string(kJob) + " --slice-ms 3000", card);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(mentions(outcome.err, {"watchdog", "at most 500"}));
}

TEST_F(Command, APlanGivesMemoryAndStackWithoutTracing) {
  const auto plan = run("devices --plan ghosts.toml --json", stand_in("error-702")).json()["plan"];
  EXPECT_EQ(plan["deepest_stack"], 19);
  EXPECT_EQ(plan["entry_bytes"], 32);
  EXPECT_NEAR(plan["memory_bytes"].get<double>(), 512.0 * 512 * 512 + 68.0 * 896 * (32 * 32 + 72), 2e6);
  EXPECT_TRUE(mentions(run("devices --plan ghosts.toml", stand_in("little-memory")).out, {"It does not fit"}));
}

TEST_F(Command, OutOfMemoryExitsWithThreeAndTheFigures) {
  const Outcome outcome = run(kJob, stand_in("little-memory"));
  EXPECT_EQ(outcome.status, 3);
  EXPECT_TRUE(mentions(outcome.err, {"pixels need 8.4 MB, and 3.0 MB are available"}));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
}

TEST_F(Command, AfterAResetItSaysHowToResumeAndThatWorks) {
  const auto whole = run("trace diffuser.toml --set trace.rays=2000 --json --device cpu").json();
  for (const auto& [fault, code] : {std::pair{"error-702", "error 702"}, {"error-719", "error 719"}}) {
    ASSERT_EQ(run(std::string(kJob) + " --device cpu").status, 0);
    const Outcome reset = run("resume out --rays 2000", stand_in(fault));
    EXPECT_EQ(reset.status, 3);
    EXPECT_TRUE(mentions(reset.err, {code, "watchdog", "holds 1000 finished rays", "fulgor resume out --slice-ms 12.5",
                                     "--device cpu"}));
    EXPECT_EQ(run("resume out --device cpu --json").json()["digest"], whole["digest"]);
  }
}

TEST_F(Command, CudaAllIsEveryGpuThatWorks) {
  // The stand-in's kernels do nothing, so the job is one that has no ray left.
  ASSERT_EQ(run(std::string(kJob) + " --device cpu").status, 0);
  const std::string resume = "resume out --json --device cuda:all";
  EXPECT_EQ(run(resume, stand_in("three-cards")).json()["device"],
            "cuda:0 (Stand-in), cuda:1 (Stand-in), cuda:2 (Stand-in)");
  const auto two = run(resume, stand_in("three-cards busy-0")).json();
  EXPECT_EQ(two["device"], "cuda:1 (Stand-in), cuda:2 (Stand-in)");
  EXPECT_TRUE(mentions(two["device_choice"], {"cuda:0 does not"}));
  EXPECT_EQ(run(resume, stand_in("three-cards busy")).status, 3);
  EXPECT_EQ(run("resume out --device cuda:0,cuda:3", stand_in("three-cards")).status, 3);

  const Outcome reset = run("resume out --rays 2000 --device cuda:all", stand_in("three-cards error-702"));
  EXPECT_EQ(reset.status, 3);
  EXPECT_TRUE(mentions(reset.err, {"(Stand-in): ", "error 702", "holds 1000 finished rays"}));
}

TEST_F(Command, WhatRunsOnOneDeviceRefusesSeveral) {
  ASSERT_EQ(run(std::string(kJob) + " --device cpu,cpu").status, 0);
  for (const std::string command :
       {"explain out", "backward diffuser.toml", "devices --plan diffuser.toml", "simulate crates.toml"}) {
    const Outcome outcome = run(command + " --device cpu,cpu");
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_TRUE(mentions(outcome.err, {"runs on one device", "Name one"}));
  }
}

TEST_F(Command, ASecondProcessCompilesNothing) {
  EXPECT_EQ(run("devices --plan ghosts.toml --device cuda", stand_in("no-compiling")).status, 3);
  EXPECT_EQ(run("devices --plan ghosts.toml --device cuda", stand_in("")).status, 0);
  EXPECT_EQ(run("devices --plan ghosts.toml --device cuda --set object.lens.position=[0,0,1]", stand_in("no-compiling"))
                .status,
            0);
}

TEST_F(Command, DevicesSaysWhenNothingCanBeCached) {
  const auto cache = [&](const std::string& setup) { return run("devices --json", setup).json()["kernel_cache"]; };
  EXPECT_EQ(cache("export FULGOR_CACHE=new/cache"), (nlohmann::json{{"folder", "new/cache"}, {"writable", true}}));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "new"));
  EXPECT_FALSE(mentions(run("devices", "export FULGOR_CACHE=new/cache").out, {"FULGOR_CACHE"}));
  for (const char* setup : {"export FULGOR_CACHE=diffuser.toml/cache", "unset FULGOR_CACHE XDG_CACHE_HOME HOME"}) {
    EXPECT_EQ(cache(setup)["writable"], false) << setup;
    EXPECT_TRUE(mentions(run("devices", setup).out, {"Nothing can be written", "Set FULGOR_CACHE"}));
  }
}

TEST_F(Command, TheSelfTestPassesHereAndFailsOnABrokenCard) {
  const Outcome here = run("selftest");
  EXPECT_EQ(here.status, 0) << here.out;
  EXPECT_TRUE(mentions(here.out, {"pass cpu", "Fresnel series", " 0 failed"}));
  const Outcome broken = run("selftest --json", stand_in("error-719"));
  EXPECT_EQ(broken.status, 3);
  EXPECT_EQ(broken.json()["passed"], false);
  EXPECT_TRUE(mentions(broken.json()["checks"].back()["detail"], {"error 719"}));
}

}  // namespace
}  // namespace fulgor
