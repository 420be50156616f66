#include "dynamics/scene/model.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "dynamics/scene/joints.hpp"
#include "dynamics/scene/keys/scene.hpp"
#include "dynamics/world/check.hpp"
#include "schema/range_checker.hpp"

namespace fulgor::dynamics {
namespace {

constexpr std::size_t kLongestBodyName = 100;

/// By default. A state takes 52 bytes.
constexpr std::uint64_t kMaxRecordedStates = 1'000'000;
constexpr double kMaxFramesOfSecond = 30, kMaxSumsOfSecond = 10;
/// The host makes the sums, and so takes a small share of a GPU's time only if they are this rare.
constexpr std::uint64_t kMaxBodiesSummedOfStep = 5000;

std::uint64_t divided_up(std::uint64_t count, std::uint64_t by) { return (count + by - 1) / by; }

void plan_steps(const SceneWorld& world, Model& model) {
  model.settings = {.rate = world.rate, .substeps = world.substeps, .sleep = world.sleep, .origin = world.origin};
  if (world.gravity) model.settings.gravity = times(*world.gravity, model.metres);
  checked_in_metres(model.units, [&] { check(model.settings); });
  require_between(world.origin, "duration", world.duration, 0, std::floor(double(kMaxSteps) / world.rate));
  model.duration = world.duration;
  model.steps = std::uint64_t(std::llround(world.duration * world.rate));
}

void check_names(const Scene& scene) {
  std::map<std::string, std::string> places;
  const auto check_name = [&](const auto& entry) {
    if (entry.name.empty()) return;
    const std::string& place = entry.origin.of("name");
    const auto refuse = [&](std::string_view problem, std::string_view cure) {
      throw InputError(place, formatted("the name {} {}", in_quotes(entry.name), problem), cure);
    };
    if (entry.name.size() > kLongestBodyName) refuse("is too long", formatted("Keep to {} bytes", kLongestBodyName));
    if (std::ranges::any_of(entry.name, [](unsigned char c) { return c == '.' || std::iscntrl(c) != 0; }))
      refuse("has a dot or a control character", "Use _ in its place");
    if (entry.name == "world") refuse("stands for the world itself", "Give another");
    if (const auto [earlier, is_new] = places.emplace(entry.name, place); !is_new)
      refuse(earlier->second.empty() ? "is given twice" : "is given at " + earlier->second + " too",
             "Give each a name of its own");
  };
  std::ranges::for_each(scene.bodies, check_name);
  std::ranges::for_each(scene.fills, check_name);
  places.clear();  // A joint may have the name of a body, as it often has in URDF.
  std::ranges::for_each(scene.joints, check_name);
}

void number_bodies(const Scene& scene, Model& model) {
  double parts = 0;
  const auto take = [&](const SceneBody& entry, double copies) {
    check_keys(entry);
    parts += copies * double(entry.parts.size());
    if (parts > kMostBodies)
      throw InputError(entry.origin.of("count"),
                       formatted("this makes {:.0f} bodies and parts of bodies in the scene", parts),
                       formatted("Keep to {}", kMostBodies));
    BodyCounts& counts = model.counts;
    const BodyRange range{std::uint32_t(counts.all()), std::uint32_t(copies)};
    *std::array{&counts.dynamic, &counts.kinematic, &counts.fixed}.at(std::size_t(entry.motion)) += range.count;
    return range;
  };
  for (const SceneBody& body : scene.bodies) {
    const BodyRange range = take(body, 1);
    if (!body.name.empty()) model.bodies[body.name] = {{}, range.first, body.motion};
  }
  for (const Fill& fill : scene.fills) {
    const BodyRange range = take(fill, double(fill.count[0]) * double(fill.count[1]) * double(fill.count[2]));
    if (!fill.name.empty()) model.fills[fill.name] = range;
  }
}

std::vector<BodyRange> recorded_ranges(const Recording& record, const Model& model) {
  if (record.names.empty() && record.bodies == Recorded::none) return {};
  if (record.names.empty() && record.bodies == Recorded::all) return {{0, std::uint32_t(model.counts.all())}};
  std::map<std::string, BodyRange> named = model.fills;
  for (const auto& [name, body] : model.bodies) named[name] = {body.index, 1};
  std::vector<std::string> known;
  known.reserve(named.size());
  for (const auto& [name, range] : named) known.push_back(name);
  std::set<std::string> wanted;
  for (const std::string& name : record.names.empty() ? known : record.names) {
    // The bodies of a model are NAME/LINK, and '0' follows '/'.
    const auto first = std::ranges::lower_bound(known, name + '/'), end = std::ranges::lower_bound(known, name + '0');
    if (named.contains(name))
      wanted.insert(name);
    else if (first != end)
      wanted.insert(first, end);
    else
      throw InputError(record.origin.of("names"), formatted("no body or fill is named {}", in_quotes(name)),
                       suggest(name, known));
  }
  std::vector<BodyRange> ranges;
  ranges.reserve(wanted.size());
  for (const std::string& name : wanted) ranges.push_back(named[name]);
  std::ranges::sort(ranges, {}, &BodyRange::first);
  return ranges;
}

RecordPlan plan_record(const Recording& record, const Model& model) {
  const auto interval = [&](std::optional<std::int64_t> given, double most_of_second, std::uint64_t least) {
    if (!given) return std::max(std::uint64_t(std::ceil(model.settings.rate / most_of_second)), least);
    return std::uint64_t(*given);
  };
  RecordPlan plan;
  for (const auto [first, count] : recorded_ranges(record, model)) {
    plan.bodies.resize(plan.bodies.size() + count);
    std::iota(plan.bodies.end() - count, plan.bodies.end(), first);
  }
  const std::uint64_t frames = kMaxRecordedStates / std::max<std::uint64_t>(plan.bodies.size(), 1);
  plan.every =
      interval(record.every, kMaxFramesOfSecond, divided_up(model.steps, std::max<std::uint64_t>(frames, 2) - 1));
  plan.energy_every =
      interval(record.energy_every, kMaxSumsOfSecond, divided_up(model.counts.all(), kMaxBodiesSummedOfStep));
  return plan;
}

}  // namespace

void check_keys(const SceneBody& entry) {
  if (entry.mass && entry.density)
    throw InputError(entry.origin.of("mass"), "the body has both mass and density", "Keep one");
  if (entry.centre_of_mass && !entry.inertia)
    throw InputError(entry.origin.of("centre_of_mass"), "the body has centre_of_mass but no inertia", "Add it");
  if (entry.parts.empty()) throw InputError(entry.origin.of("parts"), "the body has no parts", "Give it a shape");
}

Model make_world_model(const Scene& scene, const std::vector<std::string>& spare_layers) {
  check_ranges(scene);
  Model model{.units = scene.units, .metres = millimetres_in(scene.units) / 1e3};
  plan_steps(scene.world, model);
  check_names(scene);
  number_bodies(scene, model);
  model.layers = Layers(scene, spare_layers);
  model.joints = plan_joints(scene, model);
  return model;
}

Model make_model(const Scene& scene) {
  Model model = make_world_model(scene);
  if (model.counts.all() == 0)
    throw InputError(scene.origin.place, "the scene has no bodies", "Add a [[body]], a [[fill]] or a [[model]]");
  model.record = plan_record(scene.record, model);
  return model;
}

Scene resolved(Scene scene, const Model& model) {
  scene.record.every = model.record.every;
  scene.record.energy_every = model.record.energy_every;
  return scene;
}

void checked_in_metres(LengthUnit units, const std::function<void()>& check) {
  try {
    check();
  } catch (const InputError& error) {
    if (units == LengthUnit::m) throw;
    throw error.within("", formatted("Any length in this message is in m, and not in the scene's {}", name_of(units)));
  }
}

}  // namespace fulgor::dynamics
