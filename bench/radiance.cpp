// The benchmarks of the radiance solver. An update is one spectral point crossing one cell or region.
#include "radiance.hpp"

#include <algorithm>
#include <format>
#include <iostream>

#include "core/system.hpp"
#include "job/scheduler/open_device.hpp"
#include "radiance/io/scene_file.hpp"
#include "radiance/job/job.hpp"
#include "radiance/spectroscopy/tables/line_sums.hpp"
#include "support/examples.hpp"
#include "support/plume.hpp"

namespace fulgor::radiance {
namespace {

struct Plume {
  std::string name;
  int n, points, species;
  std::int64_t pixels = 1024;
  bool is_soup = false;
  bool has_local_arrays = false;
};

const std::vector<Plume> kPlumes{{"plume", 16, 32, 4},
                                 {"plume-8", 16, 8, 4},
                                 {"plume-33", 16, 33, 4},
                                 {"plume-100", 16, 100, 4},
                                 {"plume-1-species", 16, 32, 1},
                                 {"plume-12-species", 16, 32, 12},
                                 {"soup", 16, 32, 4, 1024, true},
                                 {"soup-baseline", 16, 32, 4, 1024, true, true},
                                 {"plume-fine", 56, 4096, 4, 256}};

/// What one would write to serve every configuration without a compiler: a lane takes a whole ray, keeps its state in
/// arrays of the largest size, and learns the counts as it runs. It reads the steps and the tables as fulgor does.
KernelSource sweep_with_local_arrays(Mixture /*mixture*/) {
  return {"radiance/kernel/sweep.hpp", "fulgor::EachItem<Baseline>", R"(
#include "device/kernel/each_item.hpp"
using namespace fulgor::radiance;
struct Baseline : Sweep<float, AnyMixture> {
  void operator()(unsigned ray, unsigned) const {
    constexpr int kMostPacks = 32;
    Pack<float> seen[kMostPacks], clear[kMostPacks];
    for (unsigned pack = 0; pack < spectrum.packs; ++pack) seen[pack] = {}, clear[pack] = {{1, 1, 1, 1}};
    auto step = steps[ray];
    for (int done = 0; done < ends[ray].steps; ++done, step.first = &step[1 + mixture.terms]) {
      const StepHead<float> head = StepPart<float>(step[0]).head;
      for (unsigned pack = 0; pack < spectrum.packs; ++pack) {
        const Pack<float> wavenumber = spectrum.wavenumbers[pack];
        const Pack<float> source = black_body(spectrum.planck_scales[pack], wavenumber, head.near_coldness);
        Pack<float> depth, light = seen[pack], left = clear[pack];
        for (int i = 0; i < kPack; ++i) depth.of[i] = head.grey_depth + head.soot_depth * wavenumber.of[i];
        for (int term = 0; term < mixture.terms; ++term) add_term({mixture}, step, term, pack, depth);
        for (int i = 0; i < kPack; ++i) {
          const Passage<float> gas = passage_through(depth.of[i]);
          light.of[i] += left.of[i] * gas.absorbed * source.of[i];
          left.of[i] *= gas.transmitted;
        }
        seen[pack] = light, clear[pack] = left;
      }
    }
    for (unsigned pack = 0; pack < spectrum.packs; ++pack) {
      const fulgor::u64 place = fulgor::u64(ray) * spectrum.packs + pack;
      reinterpret_cast<Pack<float>*>(radiance)[place] = seen[pack];
      reinterpret_cast<Pack<float>*>(transmittance)[place] = clear[pack];
    }
  }
};)"};
}

Result solve_with(const Model& model, Device& device, double slice_ms, const EngineOptions& engine = {}) {
  JobState state = new_job(model, {});
  return run_job(model, state, device, {.slice_ms = slice_ms}, {engine});
}

/// Over every point of 1000 rays.
double error_against_double(Scene scene, const Model& model, const std::vector<float>& cube) {
  const View& view = model.probes[0].views[0];
  const auto pixel_of = [&](u64 i) { return u32(i * 1'000'003 % model.probes[0].rays()); };
  RayList list;
  for (u32 i = 0; i < 1000; ++i)
    list.rays.push_back({to_vector(view.ray(pixel_of(i)).origin), to_vector(view.ray(pixel_of(i)).direction)});
  scene.sensors = {{.name = "sample", .type = SensorKind::rays, .rays = std::make_shared<RayList>(list)}};
  scene.spectrum.precision = Precision::float64;
  const std::vector<float> exact =
      solve_with(make_model(scene), *open_device({.device = "cpu"}).device, 50).sensors.at("sample").cube;
  const std::size_t points = model.axis.points.size();
  double worst = 0;
  for (std::size_t i = 0; i < exact.size(); ++i)
    worst = max<double>(worst, std::abs(cube[pixel_of(i / points) * points + i % points] / exact[i] - 1));
  return worst;
}

bool print_row(const std::string& name, double seconds, const std::string& rate, double launch_ms, double slice_ms,
               double error, const Device& device) {
  const bool passed = error <= 1e-4 && launch_ms <= 2 * slice_ms;
  std::cout << std::format("{:<17} {:>9.1f} {:<52} {:>9.2f} {:>9.1e}  {}  {}\n", name, 1e3 * seconds, rate, launch_ms,
                           error, passed ? "pass" : "FAIL", device.name())
            << std::flush;
  return passed;
}

Timing run_plume(const Plume& plume, Device& device, double slice_ms, int runs) {
  const Scene scene = plume_scene(plume.n, plume.points, plume.species, plume.pixels, plume.is_soup);
  const Model model = make_model(scene);
  EngineOptions engine;
  if (plume.has_local_arrays) engine.ray_sweep = sweep_with_local_arrays;
  const Result first = solve_with(model, device, slice_ms, engine);
  std::vector<double> seconds;
  double launch_ms = 0;
  for (int run = 0; run < runs; ++run) {
    const Result result = solve_with(model, device, slice_ms, engine);
    seconds.push_back(result.seconds.solve);
    launch_ms = max(launch_ms, result.longest_launch_ms);
  }
  const double updates = double(first.crossings) * plume.points;
  const std::string rate =
      std::format("{:6.1f}e9 updates/s; a ray has {:5.1f} cells, {:5.1f} steps", updates / median_of(seconds) / 1e9,
                  double(first.crossings) / double(first.rays), double(first.steps) / double(first.rays));
  const bool passed = print_row(plume.name, median_of(seconds), rate, launch_ms, slice_ms,
                                error_against_double(scene, model, first.sensors.at("camera").cube), device);
  return {plume.name, 1e3 * median_of(seconds), passed, updates, plume.has_local_arrays ? "soup" : ""};
}

/// From the first launch until the cross-sections of every state are on the host. Five are checked at every point.
Timing run_lines(Device& device, double slice_ms, int runs) {
  constexpr std::size_t kStates = 200;
  const std::filesystem::path data = system::environment("FULGOR_DATA").value_or(project_folder() / "../shared/data");
  Model model =
      make_model(parse_scene("spectrum = { range = [2200, 2299.99], step = 0.01 }\nspecies.CO2.lines = "
                             "'co2_hitran_2200-2300.par'\n[[sensor]]\nname = 'any'",
                             data / "radiance/lines/lines.toml"));
  std::vector<LineConditions> states(kStates);
  for (std::size_t i = 0; i < kStates; ++i) states[i] = {300 + 1700 * double(i) / (kStates - 1), 1, 0.1};
  ItemRunner runner(device, slice_ms);
  const LineSums sums = line_sums(model.absorbers[0], model.axis, model.settings, runner);
  const std::vector<float> found = sums(states);
  std::vector<double> seconds;
  for (int run = 0; run < runs; ++run) {
    const Stopwatch watch;
    sums(states);
    seconds.push_back(watch.seconds());
  }

  const OpenDevice cpu = open_device({.device = "cpu"});
  ItemRunner exact_runner(*cpu.device, slice_ms);
  model.settings.precision = Precision::float64;
  const LineSums exact_sums = line_sums(model.absorbers[0], model.axis, model.settings, exact_runner);
  double worst = 0;
  for (const std::size_t state : {0, 20, 70, 130, 199}) {
    const std::vector<float> exact = exact_sums({&states[state], 1});
    for (std::size_t i = 0; i < exact.size(); ++i)
      worst = max<double>(worst, std::abs(found[state * exact.size() + i] / exact[i] - 1));
  }
  const double state_ms = 1e3 * median_of(seconds) / kStates;
  return {"lines", state_ms,
          print_row("lines", median_of(seconds), std::format("{:6.3f} ms a state", state_ms), runner.longest_launch_ms,
                    slice_ms, worst, device)};
}

}  // namespace
}  // namespace fulgor::radiance

Names radiance_benchmarks() {
  Names names{"lines"};
  for (const auto& plume : fulgor::radiance::kPlumes) names.insert(names.end() - 1, plume.name);
  return names;
}

void run_radiance(const Names& names, const Options& options, Table& table) {
  using namespace fulgor::radiance;
  const fulgor::OpenDevice open = fulgor::open_device({.device = "cuda"});
  std::cout << std::format("{:<17} {:>9} {:<52} {:>9} {:>9}  check\n", "benchmark", "ms", "", "launch ms", "error");
  for (const std::string& name : names) {
    const auto plume = std::ranges::find(kPlumes, name, &Plume::name);
    table.push_back(plume == kPlumes.end() ? run_lines(*open.device, options.slice_ms, options.runs)
                                           : run_plume(*plume, *open.device, options.slice_ms, options.runs));
  }
}
