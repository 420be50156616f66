// The benchmarks of the rigid-body solver, and of the sort. Sleep is off, and a time is that of a whole step.
#include "dynamics.hpp"

#include <algorithm>
#include <format>
#include <iostream>
#include <map>
#include <numeric>
#include <utility>

#include "core/stopwatch.hpp"
#include "device/primitives.hpp"
#include "job/scheduler/open_device.hpp"
#include "pile.hpp"
#include "share.hpp"
#include "support/bodies.hpp"

namespace fulgor::dynamics {
namespace {

class Trial {
 public:
  Trial(const std::shared_ptr<Device>& device, bool profiles, const Vector& gravity = Settings().gravity)
      : world(device, {.gravity = gravity, .sleep = false}), profiles_(profiles) {}

  /// Prints a line for these steps, and returns their median. The wall time includes all that the host does between
  /// them.
  double time(const std::string& name, std::size_t steps) {
    const Stopwatch watch;
    const std::vector<StepReport> reports = world.step(steps - std::size_t(profiles_));
    const double ms = print(name, reports, 1e3 * watch.seconds() / double(reports.size()));
    if (profiles_) print_profile();
    return ms;
  }

  [[nodiscard]] double print(const std::string& name, std::vector<StepReport> reports, double wall_ms) const {
    const StepReport last = reports.back();
    std::ranges::sort(reports, {}, &StepReport::ms);
    const Usage usage = world.usage();
    std::cout << std::format("{:<20} {:>8} {:>7.2f} {:>7.2f} {:>7.2f} {:>7.2f} {:>9} {:>9} {:>7} {:>7}\n", name,
                             usage.bodies, reports[reports.size() / 2].ms, reports[reports.size() * 99 / 100].ms,
                             reports.back().ms, wall_ms, last.pairs, last.contacts, usage.device_bytes / usage.bodies,
                             usage.replayed_steps)
              << std::flush;
    return reports[reports.size() / 2].ms;
  }

  World world;

 private:
  void print_profile() {
    std::map<std::string, double> times;
    for (const auto& [kernel, ms] : world.profile_step()) times[kernel] += ms;
    for (const auto& [kernel, ms] : times) std::cout << std::format("    {:>7.3f} {}\n", ms, kernel);
  }

  bool profiles_;
};

bool verdict(bool passed, const std::string& figures) {
  std::cout << std::format("  {}: {}\n", passed ? "pass" : "FAIL", figures) << std::flush;
  return passed;
}

Table run_spin(const std::shared_ptr<Device>& device, bool profiles) {
  Trial trial(device, profiles, {});
  World& world = trial.world;
  const ShapeId brick = world.add_shape(box({1, 0.5, 0.75}));
  std::vector<Body> bodies;
  for (int id = 0; id < 400'000; ++id) {
    const int layer = id / 10'000;
    const int row = id / 100 % 100;
    bodies.push_back(
        body_at(brick, to_vector(Point{id % 100 - 49.5, layer + 0.5, row - 49.5} * 2), any_orientation(id)));
    bodies.back().state.spin = to_vector(chances(id, 6) * 10 - Point{5, 5, 5});
  }
  const std::vector<BodyId> ids = world.add(bodies);
  world.step(60);
  const std::vector<std::byte> start = world.snapshot();
  const double ms = trial.time("spin", 600);

  // The same steps again, looking at each.
  World again = World::restore(device, start);
  std::size_t contacts = 0;
  std::size_t unturned = 0;
  std::vector<BodyState> states = again.states(ids);
  while (again.steps() < world.steps()) {
    contacts += again.step()[0].contacts;
    const std::vector<BodyState> before = std::exchange(states, again.states(ids));
    for (std::size_t i = 0; i < ids.size(); ++i)
      unturned += std::size_t(states[i].orientation == before[i].orientation);
  }
  const auto energy = [](const BodyState& state) {
    const Point spin = to_rotation(state.orientation).inverse()(to_point(state.spin));
    return dot(times(spin, spin), {0.8125, 1.5625, 1.25});
  };
  double error = 0;
  for (std::size_t i = 0; i < ids.size(); ++i)
    error = max(error, std::abs(energy(states[i]) / energy(bodies[i].state) - 1));
  const bool passed = verdict(
      contacts == 0 && unturned == 0 && error < 0.01 && again.digest() == world.digest(),
      std::format("{} contacts; {} times a body did not turn; energies within {:.1e}", contacts, unturned, error));
  return {{"spin", ms, passed}};
}

Table run_pile(const std::string& name, int n, const std::shared_ptr<Device>& device, bool profiles) {
  Trial trial(device, profiles);
  World& world = trial.world;
  const std::vector<BodyId> ids = add_pile_of_cubes(world, n, 25);
  world.step(120);
  const double impact_ms = trial.time(name + " impact", 120);
  world.step(240);
  const double settled_ms = trial.time(name + " settled", 120);
  const Pile pile = pile_of(world, ids, n);
  const bool passed = verdict(pile.has_settled(), pile.figures());
  return {{name + " impact", impact_ms, passed}, {name + " settled", settled_ms, passed}};
}

Table run_pyramids(const std::shared_ptr<Device>& device, bool profiles) {
  Trial trial(device, profiles);
  World& world = trial.world;
  add_floor(world, 0.5, 1100);
  const ShapeId cube = world.add_shape(box({1, 1, 1}));
  const ShapeId ball = world.add_shape(sphere(1));
  std::vector<Body> cubes;
  std::vector<Body> balls;
  for (int a = 0; a < 40; ++a) {
    for (int b = 0; b < 50; ++b) {
      const Point origin{25 * (a - 19.5), 0, 4 * (b - 24.5)};
      std::ranges::copy(pyramid(cube, origin), std::back_inserter(cubes));
      balls.push_back(
          {.shape = ball, .state{to_vector(origin + Point{-13, 3, 0}), kUnturned, {30, 0, 0}}, .mass = 100});
    }
  }
  std::vector<BodyId> ids = world.add(cubes);
  world.step(60);
  const double standing_ms = trial.time("pyramids", 540);
  const std::vector<BodyState> states = world.states(ids);
  double sag = 0;
  double aside = 0;
  for (std::size_t top = 209; top < ids.size(); top += 210) {
    const Point moved = to_point(states[top].position) - to_point(cubes[top].state.position);
    sag = max(sag, -1e3 * moved.y);
    aside = max(aside, 1e3 * std::hypot(moved.x, moved.z));
  }
  const bool stood =
      verdict(sag < 40 && aside < 20, std::format("tops sag {:.1f} mm and move {:.1f} aside", sag, aside));

  std::ranges::copy(world.add(balls), std::back_inserter(ids));
  const double launched = energy_of(world.totals());
  double energy = 0;
  std::vector<StepReport> reports;
  double seconds = 0;
  while (reports.size() < 300) {
    const Stopwatch watch;
    reports.push_back(world.step()[0]);
    seconds += watch.seconds();
    energy = max(energy, energy_of(world.totals()) / launched);
  }
  const double struck_ms = trial.print("pyramids struck", reports, 1e3 * seconds / 300);
  const auto sunk = std::ranges::count_if(world.states(ids), [](const BodyState& state) {
    return state.position[1] < 0 && std::abs(state.position[0]) < 550 && std::abs(state.position[2]) < 550;
  });
  const bool held =
      verdict(sunk == 0 && energy < 1.01,
              std::format("{} under the floor; energy at most {:.4f} of that at the launch", sunk, energy));
  return {{"pyramids", standing_ms, stood}, {"pyramids struck", struck_ms, held}};
}

Table run_sort(Device& device) {
  constexpr u32 kCount = 1'000'000;
  std::vector<u32> keys(kCount);
  std::vector<u32> values(kCount);
  std::iota(values.begin(), values.end(), 0);
  for (const u32 i : values) keys[i] = u32(draw(i, 0));
  const Buffer<u32> device_keys(device, keys, "keys");
  const Buffer<u32> device_values(device, values, "values");
  const Buffer<u32> count(device, std::vector{kCount}, "a count");
  Primitives primitives(device);
  primitives.reserve(kCount);
  Launches launches;
  const Primitives::Sorted sorted =
      primitives.sort(launches, device_keys.data(), device_values.data(), {count.data(), kCount});
  const std::unique_ptr<Replayer> replayer = device.make_replayer(count.data(), sizeof(u32));
  replayer->record(launches);
  std::vector<double> times(101);
  for (double& ms : times) {
    u32 report = 0;
    replayer->start();
    ms = replayer->finish(&report);
  }
  std::ranges::sort(times);
  std::cout << std::format("{:<20} {:>8} {:>7.3f} {:>7.3f} {:>7.3f}\n", "sort", kCount, times[50], times[99],
                           times[100]);
  std::vector<u32> found(kCount);
  device.download(found.data(), sorted.values, kCount * sizeof(u32));
  std::ranges::stable_sort(values, {}, [&](u32 i) { return keys[i]; });
  return {{"sort", times[50], verdict(found == values, "against std::stable_sort")}};
}

const std::map<std::string, int> kPileWidths{{"pile", 200}, {"pile-400k", 128}, {"pile-100k", 64}, {"pile-10k", 20}};

}  // namespace
}  // namespace fulgor::dynamics

Names dynamics_benchmarks() {
  return {"spin", "pile", "pile-400k", "pile-100k", "pile-10k", "pyramids", "sort", "share"};
}

void run_dynamics(const Names& names, const Options& options, Table& table) {
  using namespace fulgor::dynamics;
  const std::shared_ptr<fulgor::Device> device = fulgor::open_device({.device = "cuda"}).device;
  std::cout << "benchmark              bodies  median     p99   worst    wall     pairs  contacts  B/body replays  "
            << device->name() << '\n';
  const auto rows_of = [&](const std::string& name) {
    if (name == "sort") return run_sort(*device);
    if (name == "share") return Table{run_share(device)};
    if (name == "spin") return run_spin(device, options.profiles);
    if (name == "pyramids") return run_pyramids(device, options.profiles);
    return run_pile(name, kPileWidths.at(name), device, options.profiles);
  };
  for (const std::string& name : names) std::ranges::copy(rows_of(name), std::back_inserter(table));
}
