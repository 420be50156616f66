#include "all_solvers/selftest/selftest.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "device/buffer.hpp"
#include "fulgor/devices.hpp"
#include "job/scheduler/open_device.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/job/job.hpp"

namespace fulgor {
namespace {

using optics::Result;

constexpr std::string_view kSensor = R"(
  [[object]]
  name = "sensor"
  shape = "rectangle"
  size = [100, 100]
  position = [0, 0, 100]
  detector.pixels = [8, 8])";

constexpr std::string_view kPlate = R"(
  trace = { rays = 1, min_power = 1e-14, below_min = "drop" }
  source = [{ name = "ray", type = "ray" }]
  finish.film.coating = [{ index = 1.38, thickness = 99.63768116 }]
  [[object]]
  name = "plate"
  shape = "box"
  size = [99, 99, 1]
  position = [0, 0, 50]
  material = 1.5)";

constexpr std::string_view kDiffuser = R"(
  trace.rays = 262144
  source = [{ type = "point" }]
  finish.frosted.scatter = { transmit = 1, children = 10 }
  [[object]]
  name = "diffuser"
  shape = "rectangle"
  size = [100, 100]
  position = [0, 0, 50]
  finish = "frosted")";

constexpr std::string_view kLens = R"(
  trace = { rays = 8192, min_power = 1e-4 }
  source = [{ type = "beam", radius = 9, angles.y = 8, position = [0, 0, -5], wavelength = [480, 650] }]
  [[object]]
  name = "lens"
  shape = "prescription"
  surfaces = [{ radius = 40, asphere = [0, -1e-5], thickness = 6, material = "N-BK7", diameter = 20 },
              { radius = -30, thickness = 2, material = "F2", diameter = 20 }, { thickness = 4, diameter = 20 }, { stop = true, diameter = 12 }])";

/// A mirror of triangles takes the light of a glowing disc within 20 degrees to its exit, and no other.
constexpr std::string_view kConcentrator = R"(
  trace = { rays = 65536, polarization = false }
  source = [{ type = "thermal", radius = 14.619022, temperature = 900, power = 1, position = [0, 0, 46.0971] }]
  [[object]]
  name = "cpc"
  shape = "cpc"
  angle = 20
  radius = 5
  tolerance = 2e-3
  position = [0, 0, 73.0485]
  finish = "mirror")";

Result trace(Device& device, std::string_view scene, const std::vector<std::string>& overrides = {},
             optics::Slicing slicing = {}) {
  optics::Checkpoint state{optics::parse_scene(std::string(scene) + std::string(kSensor), "selftest", overrides)};
  slicing.slice_ms = std::min(slicing.slice_ms, device.watchdog().usual_slice_ms());
  return run_job(make_model(state.scene), state, device, slicing);
}

/// The sensor's power is `due` to within `tolerance` and four errors, and the ledger closes.
Verdict compare(const Result& result, double due, double tolerance) {
  const auto& sensor = result.detectors.at("sensor");
  const auto& power = result.power;
  const double open = std::abs(power.emitted - power.absorbed - power.escaped - power.cut - power.sampling);
  const double allowed = tolerance + 4 * sensor.error;
  return {std::abs(sensor.power - due) <= allowed && open < 1e-6,
          formatted("{:.10g} for {:.10g} +/- {:.2g}; ledger open by {:.0e}", sensor.power, due, allowed, open)};
}

Verdict check_growth(Device& device) {
  std::vector<std::uint32_t> values(1 << 20);
  std::iota(values.begin(), values.end(), 1);
  Buffer<std::uint32_t> buffer(device, values.size(), "the test's numbers");
  buffer.upload(values);
  values.resize(3 * values.size());
  buffer.grow(values.size());
  const bool kept = buffer.download() == values;
  return {kept, kept ? "4 MB kept and 8 MB zeroed" : "the contents changed"};
}

Verdict check_exactness(Device& device, std::string_view scene) {
  return same_digests(trace(device, scene).digest,
                      trace(device, scene, {}, {.slice_ms = 0.05, .stack_levels = 1}).digest);
}

Verdict check_against_cpu(Device& device, Device& cpu) {
  const auto other = trace(cpu, kLens, {"trace.precision=double", "trace.seed=1"}).detectors.at("sensor");
  return compare(trace(device, kLens), other.power, 4 * other.error);
}

}  // namespace

Verdict same_digests(const std::string& one, const std::string& other) {
  return {one == other, formatted("digests {:.12} and {:.12}", one, other)};
}

Verdict within(double tolerance, double found, double due) {
  return {std::abs(found / due - 1) <= tolerance,
          formatted("{:.8g} for {:.8g} +/- {:.2g}", found, due, tolerance * due)};
}

void selftest(Device& device, Device& cpu, const std::function<void(const CheckOutcome&)>& record) {
  const auto plate = [&](const std::vector<std::string>& overrides, double reflectance, double tolerance) {
    return compare(trace(device, kPlate, overrides), (1 - reflectance) / (1 + reflectance), tolerance);
  };
  std::vector<Check> checks{
      {"buffers: growth", [&] { return check_growth(device); }},
      {"slices: splitting", [&] { return check_exactness(device, kLens); }},
      {"slices: scatter", [&] { return check_exactness(device, kDiffuser); }},
      {"optics: Fresnel series", [&] { return plate({}, 0.04, 1e-6); }},
      {"optics: the same in double", [&] { return plate({"trace.precision=double"}, 0.04, 1e-12); }},
      {"optics: Brewster's angle",
       [&] { return compare(trace(device, kPlate, {"object.plate.rotation=[56.30993247,0,0]"}), 0.8711340, 1e-6); }},
      {"optics: thin film",
       [&] { return plate({"object.plate.finish=film", "object.plate.material=1.52"}, 0.01260079, 1e-6); }},
      {"optics: deep cavity",
       [&] { return plate({"object.plate.finish=film", "finish.film={reflect=0.999,transmit=0.001}"}, 0.999, 5e-8); }},
      {"optics: diffuser", [&] { return compare(trace(device, kDiffuser), 0.07418981692, 0); }},
      {"optics: Harvey scatter",
       [&] {
         return compare(
             trace(device, kPlate,
                   {"object.plate={name='plate', shape='disc', radius=1, position=[0,0,99.999], finish='film'}",
                    "finish.film={scatter={model='harvey', b0=1, l=0.01, s=-1.5, transmit=1}}"}),
             0.01131005, 3e-7);
       }},
      {"optics: triangles", [&] { return compare(trace(device, kConcentrator), 0.1169777784, 0); }},
      {"optics: lens, with the CPU", [&] { return check_against_cpu(device, cpu); }}};
  std::ranges::move(radiance::checks_of(device, cpu), std::back_inserter(checks));
  std::ranges::move(checks_of_primitives(device), std::back_inserter(checks));
  std::ranges::move(dynamics::checks_of(device, cpu), std::back_inserter(checks));

  for (const auto& [name, check] : checks) {
    const Stopwatch watch;
    try {
      const Verdict verdict = check();
      record({device.name(), name, verdict.passed, verdict.detail, watch.seconds()});
    } catch (const DeviceError& error) {
      record({device.name(), name, false, error.what(), watch.seconds()});
      return;  // Repeated resets can bring Windows down.
    }
  }
}

SelftestReport selftest(const std::function<void(const std::string&)>& print) {
  MachineReport machine = probe_machine();
  SelftestReport report;
  const auto add_text = [&](const std::string& text) {
    report.text += text;
    if (print) print(text);
  };
  const auto record = [&](const CheckOutcome& check) {
    machine.checks.push_back(check);
    add_text(check_text(check));
  };
  add_text(machine_text(machine) + "\n");
  const OpenDevice cpu = open_device({.device = "cpu"});
  selftest(*cpu.device, *cpu.device, record);
  for (const GpuInfo& gpu : machine.cuda.gpus) {
    const std::string name = formatted("cuda:{}", gpu.ordinal);
    if (gpu.problem.empty())
      selftest(*open_device({.device = name}).device, *cpu.device, record);
    else
      record({name, "opening it", false, gpu.problem});
  }
  const auto passed = std::ranges::count_if(machine.checks, &CheckOutcome::passed);
  add_text(formatted("\n{} passed, {} failed\n", passed, std::ssize(machine.checks) - passed));
  report.json = machine_json(machine);
  report.passed = passed == std::ssize(machine.checks);
  return report;
}

}  // namespace fulgor
