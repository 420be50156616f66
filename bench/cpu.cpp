// The benchmarks on one CPU thread, each beside its peer. Both sides count processor time, which other programs disturb
// less than they do the clock on the wall.
#include "cpu.hpp"
#include "core/system.hpp"

#include <array>
#include <cmath>
#include <iostream>
#include <numeric>
#include <sstream>

#include "optics.hpp"
#include "pile.hpp"
#include "processor_time.hpp"
#include "program.hpp"
#include "support/bodies.hpp"
#include "support/examples.hpp"

namespace {

struct Traced {
  fulgor::optics::Result result;
  double ms;
};

/// From the first launch until the result is there, as `seconds.solve` is.
Traced trace_on_one_thread(const fulgor::optics::Scene& scene, int runs) {
  std::optional<double> start;
  const auto device = fulgor::cpu_device({1, [&](std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
                                            if (!start) start = processor_ms();
                                            for (std::uint32_t i = 0; i < count; ++i) task(i);
                                          }});
  fulgor::optics::Result result;
  std::vector<double> times(runs);
  for (double& ms : times) {
    start.reset();
    result = fulgor::optics::trace(scene, {.opened = device});
    ms = processor_ms() - start.value();
  }
  return {result, median_of(times)};
}

std::istringstream last_line_of(const std::string& output) {
  return std::istringstream(output.substr(output.rfind('\n', output.size() - 2) + 1));
}

/// The `kCount` numbers that a driver of bench/peers prints. The first is its time.
template <std::size_t kCount>
std::array<double, kCount> ask_script(const Options& options, const std::string& script, const std::string& variant,
                                      std::int64_t rays) {
  const std::string output =
      output_of(options.peers / "bin/python", {"-B", fulgor::project_folder() / "bench/peers" / script, variant,
                                               std::to_string(rays), std::to_string(options.runs)});
  std::istringstream line = last_line_of(output);
  std::array<double, kCount> answer{};
  for (double& number : answer) line >> number;
  if (!line) throw std::runtime_error(std::format("{} printed no answer:\n{}", script, output));
  return answer;
}

void report(Table& table, const Timing& timing, const std::string& figures) {
  std::cout << std::format("{:<22} {:>9.1f} ms  {}: {}\n", timing.name, timing.ms, timing.passed ? "pass" : "FAIL",
                           figures)
            << std::flush;
  table.push_back(timing);
}

void report_trace(Table& table, const std::string& name, const Traced& traced, bool passed, const std::string& answer) {
  const auto segments = double(traced.result.segments);
  report(table, {name, traced.ms, passed && ledger_closes(traced.result), segments},
         std::format("{}; {:.3g} segments, {:.3g} a second", answer, segments, 1e3 * segments / traced.ms));
}

void run_cpu_ghosts(const Options& options, Table& table) {
  const Traced traced = trace_on_one_thread(
      fulgor::optics::load_scene(fulgor::example("ghosts.toml"), {"trace.rays=32768"}), options.runs);
  const double watts = traced.result.detectors.at("sensor").power;
  report_trace(table, "cpu-ghosts", traced, is_light_of_ghosts(watts), std::format("{:.5f} W", watts));
}

double centroid_height(const fulgor::optics::DetectorResult& detector) {
  const auto [columns, rows] = detector.pixels;
  double sum = 0;
  double moment = 0;
  for (std::int64_t row = 0; row < rows; ++row) {
    const auto first = detector.irradiance.begin() + row * columns;
    const double light = std::reduce(first, first + columns);
    sum += light;
    moment += light * ((double(row) + 0.5) / double(rows) - 0.5);
  }
  return detector.size[1] * moment / sum;
}

/// The lens of `ghosts`, with one path for each ray. Without `reflects`, a sequential tracer can do the same.
void run_cpu_lens(bool reflects, const Options& options, Table& table) {
  constexpr std::int64_t kRays = 1 << 18;
  Names overrides{std::format("trace.rays={}", kRays), "trace.mode=monte-carlo",
                  "object.sensor.detector.pixels=[64,64]"};
  if (!reflects) {  // A lens's own finish leaves its two cemented faces bare.
    overrides.insert(overrides.end(), {"finish.clear.transmit=1", "object.lens.finish=clear",
                                       "face.lens.4.finish=clear", "face.lens.8.finish=clear"});
  }
  const Traced traced =
      trace_on_one_thread(fulgor::optics::load_scene(fulgor::example("ghosts.toml"), overrides), options.runs);
  const std::string name = reflects ? "cpu-lens" : "cpu-lens-direct";
  const auto& sensor = traced.result.detectors.at("sensor");
  const double height = centroid_height(sensor);
  // Each ray arrives whole or not at all, so this is four errors of the difference of two runs, and rounding.
  const double tolerance = 4 * std::sqrt(2 * sensor.power * std::abs(1 - sensor.power) / kRays) + 1e-6;
  const auto words = [](double watts, double y) { return std::format("{:.4f} W at y = {:.3f} mm", watts, y); };
  report_trace(table, name, traced, std::abs(sensor.power - (reflects ? 0.6213 : 1)) <= tolerance,
               words(sensor.power, height));
  if (options.peers.empty()) return;

  const auto [ms, watts, y] =
      ask_script<3>(options, "optiland_lens.py", reflects ? "nonsequential" : "sequential", kRays);
  report(table,
         {.name = reflects ? "optiland" : "optiland-sequential",
          .ms = ms,
          .passed = std::abs(watts - sensor.power) <= tolerance && std::abs(y - height) < 0.03,
          .peer_of = name},
         words(watts, y));
}

void run_cpu_mesh(const Options& options, Table& table) {
  constexpr std::int64_t kRays = 6LL * 128 * 128 * 2;  // Mitsuba looks through the faces of a cube.
  fulgor::optics::Scene scene = cave_scene();
  scene.trace.rays = kRays;
  const Traced traced = trace_on_one_thread(scene, options.runs);
  const double hits = double(traced.result.segments) / kRays;
  report_trace(table, "cpu-mesh", traced, is_tight(traced.result), std::format("{:.2f} hits a ray", hits));
  if (options.peers.empty()) return;

  for (const std::string variant : {"scalar", "llvm"}) {
    const auto [ms, peers_hits] = ask_script<2>(options, "mitsuba_cave.py", variant, kRays);
    report(table,
           {.name = "mitsuba-" + variant,
            .ms = ms,
            .passed = std::abs(peers_hits / hits - 1) < 0.01,
            .peer_of = "cpu-mesh"},
           std::format("{:.2f} hits a ray", peers_hits));
  }
}

void run_cpu_pile(const Options& options, Table& table) {
  using namespace fulgor::dynamics;
  constexpr int kSide = 20;
  World world(fulgor::cpu_device(), {.sleep = false});
  const std::vector<BodyId> cubes = add_pile_of_cubes(world, kSide, 25);
  const PileTimes ours = time_pile([&] { world.step(); });
  const Pile pile = pile_of(world, cubes, kSide);
  table.push_back({"cpu-pile impact", ours.impact_ms, pile.has_settled()});
  report(table, {"cpu-pile settled", ours.settled_ms, pile.has_settled()}, pile.figures());
  if (options.peers.empty()) return;

  const std::string output = output_of(options.peers / "bin/jolt-pile", {std::to_string(kSide)});
  std::istringstream line = last_line_of(output);
  PileTimes jolts{};
  bool has_settled = false;
  std::string figures;
  if (!std::getline(line >> jolts.impact_ms >> jolts.settled_ms >> has_settled >> std::ws, figures))
    throw std::runtime_error("jolt-pile printed no answer:\n" + output);
  table.push_back({.name = "jolt impact", .ms = jolts.impact_ms, .passed = has_settled, .peer_of = "cpu-pile impact"});
  report(table, {.name = "jolt settled", .ms = jolts.settled_ms, .passed = has_settled, .peer_of = "cpu-pile settled"},
         figures);
}

}  // namespace

Names cpu_benchmarks() { return {"cpu-ghosts", "cpu-lens", "cpu-lens-direct", "cpu-mesh", "cpu-pile"}; }

void run_cpu(const Names& names, const Options& options, Table& table) {
  std::cout << "One thread of " << fulgor::system::processor_name() << '\n';
  for (const std::string& name : names) {
    if (name == "cpu-ghosts")
      run_cpu_ghosts(options, table);
    else if (name == "cpu-mesh")
      run_cpu_mesh(options, table);
    else if (name == "cpu-pile")
      run_cpu_pile(options, table);
    else
      run_cpu_lens(name == "cpu-lens", options, table);
  }
}
