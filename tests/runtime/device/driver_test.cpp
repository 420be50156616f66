// What fulgor makes of every kind of driver and card, with a stand-in for each.
#include <cstdlib>

#include "core/system.hpp"
#include "device/buffer.hpp"
#include "support/devices.hpp"
#include "support/messages.hpp"

namespace fulgor {
namespace {

class StandIn : public testing::Test {
 protected:
  StandIn() {
    set("FULGOR_CUDA_DRIVER", kStandInDriver);
    set("FULGOR_NVRTC", kStandInDriver);
  }
  ~StandIn() override {
    for (const auto& [name, value] : earlier_) put(name, value);
  }

  void set(const std::string& name, const std::string& value) {
    earlier_.try_emplace(name, system::environment(name.c_str()).value_or(""));
    put(name, value);
  }
  CudaInfo probe(const std::string& faults) {
    set("FULGOR_STAND_IN", faults);
    return probe_cuda();
  }
  std::unique_ptr<Device> open(const std::string& faults) {
    set("FULGOR_STAND_IN", faults);
    return make_cuda_device({}, store_);
  }

  std::shared_ptr<MemoryStore> store_ = std::make_shared<MemoryStore>();

 private:
  static void put(const std::string& name, const std::string& value) {
#ifdef _WIN32
    _putenv_s(name.c_str(), value.c_str());
#else
    setenv(name.c_str(), value.c_str(), 1);
#endif
  }

  std::map<std::string, std::string> earlier_;
};

TEST_F(StandIn, EachReasonForNoGpuHasItsCure) {
  EXPECT_TRUE(mentions(probe("old-driver").problem, {"supports CUDA 11.4", "driver 525 or later"}));
  EXPECT_TRUE(mentions(probe("without-cuLaunchKernel").problem, {"lacks cuLaunchKernel", "driver 525 or later"}));
  EXPECT_TRUE(mentions(probe("no-device").problem, {"error 100", "CUDA_VISIBLE_DEVICES"}));
  EXPECT_TRUE(mentions(probe("after-suspend").problem,
                       {"error 999", system::kIsWindows ? "Restart" : "modprobe -r nvidia_uvm"}));
  EXPECT_TRUE(mentions(probe("busy").gpus.at(0).problem, {"error 46", "Another program"}));
  EXPECT_TRUE(mentions(refusal<DeviceError>([&] { open("no-device"); }), {"sees no GPU"}));
  set("FULGOR_STAND_IN", "");
  EXPECT_TRUE(mentions(refusal<DeviceError>([] { make_cuda_device(1, nullptr); }), {"no cuda:1", "is cuda:0"}));
  set("FULGOR_CUDA_DRIVER", "no-such-driver");
  EXPECT_TRUE(mentions(probe("").problem, {"No NVIDIA driver was found", "no-such-driver", "Install"}));
}

TEST_F(StandIn, AFreeCardHasNoWatchdog) {
  const CudaInfo info = probe("");
  EXPECT_EQ(info.driver_version, "13.0");
  EXPECT_TRUE(mentions(info.driver_file, {kStandInDriver}));
  const GpuInfo& gpu = info.gpus.at(0);
  EXPECT_EQ(std::tie(gpu.name, gpu.capability, gpu.fp32_cores, gpu.fp64_ratio, gpu.problem),
            std::tuple("Stand-in", 86, 8704, 64, ""));
  EXPECT_EQ(gpu.driver_model, system::kIsWindows ? "WDDM" : "Linux");
  EXPECT_EQ(gpu.watchdog.verdict(), "No watchdog applies. fulgor uses slices of 50 ms.");
  EXPECT_FALSE(probe("future-card").gpus.at(0).fp32_cores);
}

TEST_F(StandIn, AWatchdogCardWithoutPreemptionGetsShortSlices) {
  const GpuInfo gpu = probe("watchdog nvrtc-12").gpus.at(0);
  EXPECT_EQ(std::tie(gpu.fp32_cores, gpu.nvrtc_version, gpu.problem), std::tuple(768, "12.0", ""));
  EXPECT_TRUE(
      mentions(gpu.watchdog.verdict(), {"A watchdog applies", "may not be able to interrupt", "slices of 20 ms"}));
  EXPECT_EQ(open("watchdog nvrtc-12")->watchdog().usual_slice_ms(), 20);
}

TEST_F(StandIn, TheCompilerMustSuitTheCardAndTheDriver) {
  EXPECT_TRUE(
      mentions(probe("watchdog").gpus.at(0).problem, {"NVRTC 13.0 cannot compile for sm_61", "Install NVRTC 12"}));
  EXPECT_TRUE(mentions(probe("driver-12").gpus.at(0).problem, {"NVRTC 13.0 needs a newer driver", "Install NVRTC 12"}));
  for (const auto& [faults, target] : {std::pair{"driver-12 nvrtc-12", "-arch=sm_86"},
                                       {"watchdog nvrtc-12", "-arch=sm_61"},
                                       {"future-card", "-arch=compute_120"}}) {
    store_->images.clear();
    open(faults)->load({});
    EXPECT_EQ(store_->images.begin()->second, target);
  }
}

TEST_F(StandIn, AKeptKernelIsNotCompiledAgainAndAFailureIsNotKept) {
  EXPECT_TRUE(mentions(refusal<DeviceError>([&] { open("no-compiling")->load({}); }), {"could not compile"}));
  EXPECT_TRUE(mentions(refusal<DeviceError>([&] { open("bad-image")->load({}); }), {"could not load a kernel"}));
  EXPECT_TRUE(store_->images.empty());
  open("")->load({});
  EXPECT_EQ(open("no-compiling")->load({})->resident_lanes(), 68U * 4 * 128);
  EXPECT_THROW(open("no-compiling")->load({.type = "Another"}), DeviceError);
}

TEST_F(StandIn, OutOfMemoryGivesTheFigures) {
  const auto device = open("little-memory");
  EXPECT_TRUE(mentions(refusal<OutOfMemory>([&] { const Buffer<char> pixels(*device, 8'000'000, "the pixels"); }),
                       {"the pixels need 8.0 MB, and 3.0 MB are available"}));
}

TEST_F(StandIn, AResetInMidRunIsExplained) {
  for (const auto& [fault, code] : {std::pair{"error-702", "error 702"}, {"error-719", "error 719"}}) {
    const auto device = open(fault);
    const auto kernel = device->load({});
    kernel->launch(1, nullptr);
    kernel->launch(1, nullptr);
    EXPECT_TRUE(mentions(refusal<WatchdogReset>([&] { kernel->launch(1, nullptr); }), {code, "watchdog"}));
  }
}

}  // namespace
}  // namespace fulgor
