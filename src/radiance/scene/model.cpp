#include "radiance/scene/model.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "radiance/scene/absorbers.hpp"
#include "radiance/scene/keys/scene.hpp"
#include "radiance/scene/layout_checks.hpp"
#include "radiance/volumes/mixture.hpp"
#include "schema/range_checker.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::size_t kMaxExactStates = 512;
constexpr std::size_t kMaxExactValues = 1 << 27;

SurfaceEmission<double> glow_of(const Emitter& emitter, double temperature, const Scene& scene) {
  require(emitter.origin, "temperature", temperature, kValidTemperature);  // The ground's may come from its atmosphere.
  std::optional<double> reflected = emitter.reflected_temperature;
  if (!reflected && scene.background) reflected = scene.background->temperature;
  return {{emitter.emissivity, reflected ? 1 - emitter.emissivity : 0},
          {kSecondRadiationConstant / temperature, kSecondRadiationConstant / reflected.value_or(temperature)}};
}

void add_volume(const Volume& volume, const Scene& scene, const Gases& gases, Model& model) {
  const Origin& origin = volume.origin;
  if (int(volume.shape.has_value()) + int(volume.cells != nullptr) + int(volume.soup != nullptr) +
              int(volume.atmosphere != nullptr) !=
          1 ||
      (volume.soup != nullptr) != (volume.regions != nullptr))
    throw InputError(origin.place, "the volume does not say in just one way where it is",
                     "Give it one of: a shape, the file of a cell mesh, a soup with its regions, or an atmosphere");
  const Pose pose = placed_at(volume.position, volume.rotation);
  const Tetrahedra cells = volume.cells ? tetrahedra_of(*volume.cells, origin.of("file")) : Tetrahedra{};
  if (!cells.folded_cells.empty())
    model.diagnostics.warn(
        origin.of("file"),
        formatted("{} cells are folded over, and cell {} is the first. Where cells overlap, one of them counts.",
                  cells.folded_cells.size(), cells.folded_cells[0]),
        "Repair the mesh.");
  const VolumeStates states = gases.states_of(volume, cells, model.diagnostics);
  GasBody body = volume.shape   ? shape_body(*volume.shape, pose, origin, false, scene.units)
                 : volume.cells ? cell_body(volume, cells, states.corners)
                 : volume.soup  ? soup_body(volume)
                                : atmosphere_body(volume, scene.units);
  if (volume.atmosphere) {
    const std::vector<double>& levels = volume.atmosphere->temperature;
    body.glow =
        glow_of(volume.ground,
                volume.ground.temperature.value_or(levels.empty() ? states.values[kTemperature] : levels[0]), scene);
  }
  body.is_graded = states.is_graded;
  body.states.first = int(model.states.size() / model.state_stride);
  model.states.insert(model.states.end(), states.values.begin(), states.values.end());
  body.states.end = int(model.states.size() / model.state_stride);
  model.bodies.push_back(std::move(body));
}

void add_bodies(const Scene& scene, const Gases& gases, Model& model) {
  std::size_t rows = 0;
  const auto count_rows = [&](const Origin& origin) {
    rows += model.bodies.back().elements + model.bodies.back().facets.size();
    if (rows > 2 * kMostTetrahedra)
      throw InputError(origin.place, formatted("the scene has over {} cells and triangles", 2 * kMostTetrahedra),
                       "Use coarser meshes");
  };
  for (const Volume& volume : scene.volumes) {
    add_volume(volume, scene, gases, model);
    count_rows(volume.origin);
  }
  model.volume_count = int(model.bodies.size());
  for (const Wall& wall : scene.walls) {
    if (!wall.temperature) throw InputError(wall.origin.place, "the wall has no temperature", "Add one, in kelvin");
    model.bodies.push_back(
        shape_body(wall.shape, placed_at(wall.position, wall.rotation), wall.origin, true, scene.units));
    model.bodies.back().glow = glow_of(wall, *wall.temperature, scene);
    count_rows(wall.origin);
  }
  share_frames(model.bodies);
}

/// Uniform states need no grid, as long as they are few. The volumes that have the fewest come first.
void choose_exact_states(Model& model) {
  std::vector<GasBody*> uniform;
  for (GasBody& body : std::span(model.bodies).first(model.volume_count))
    if (!body.is_graded) uniform.push_back(&body);
  std::ranges::stable_sort(uniform, {}, [](const GasBody* body) { return body->states.size(); });
  const std::size_t most = std::min(kMaxExactStates, kMaxExactValues / model.axis.points.size());
  for (GasBody* body : uniform) {
    if (model.exact_states.size() + body->states.size() > most) return;
    body->first_exact = int(model.exact_states.size());
    for (int state = body->states.first; state < body->states.end; ++state) model.exact_states.push_back(state);
  }
}

void add_probes(const Scene& scene, Model& model) {
  if (scene.sensors.empty()) throw InputError(scene.origin.place, "the scene has no sensor", "Add a [[sensor]]");
  require_entries(scene.origin, "sensor", scene.sensors.size(), 1, kMaxEntries);
  Bounds bounds;
  for (const GasBody& body : model.bodies) {
    bounds.add(body.bounds);
    model.extent = std::max(model.extent, length(body.pose.origin) + body.radius);
  }
  std::set<std::string> names;
  for (const Sensor& sensor : scene.sensors) {
    if (sensor.name.empty() || !names.insert(sensor.name).second)
      throw InputError(sensor.origin.of("name"),
                       sensor.name.empty() ? "the sensor has no name"
                                           : formatted("two sensors are named {}", in_quotes(sensor.name)),
                       "Give each a name of its own");
    const u64 first_bundle = model.probes.empty() ? 0 : model.bundles();
    Probe& probe = model.probes.emplace_back(probe_of(sensor, scene, model.axis, bounds, model.diagnostics));
    probe.first_bundle = first_bundle;
    for (const View& view : probe.views) {
      model.extent = std::max({model.extent, length(view.middle.origin), kSmallestSize});
      for (const Line<double>& ray : view.listed) model.extent = std::max(model.extent, length(ray.origin));
    }
  }
}

/// Few mean microwaves by numbers that are so like micrometres.
void warn_of_spectral_unit(Model& model) {
  constexpr double kLongestInfrared = 30;  // um
  const Origin& origin = model.settings.origin;
  const auto [low, high] = model.axis.span();
  if (origin.place.empty() || origin.keys.contains("unit") || high > kLongestInfrared) return;
  model.diagnostics.warn(
      origin.place,
      formatted("The spectrum has no unit, so it is from {:.7g} to {:.7g} cm-1, which are microwaves.", low, high),
      R"(Add unit = "um" for micrometres, or else unit = "cm-1".)");
}

}  // namespace

void StateRange::add(const StateRange& other) {
  temperature.add(other.temperature);
  pressure.add(other.pressure);
  fraction.add(other.fraction);
  column += other.column;
}

Model make_model(const Scene& scene) {
  if (scene.spectrum.precision == Precision::automatic)
    throw InputError(scene.spectrum.origin.of("precision"), R"(precision is "auto", which is for optics)",
                     R"(Give "single" or "double")");
  check_ranges(scene);
  Model model{.settings = scene.spectrum,
              .axis = axis_of(scene.spectrum),
              .centimetres = millimetres_in(scene.units) / 10,
              .diagnostics = Diagnostics::of(scene)};
  const Gases gases(scene, model.diagnostics);
  model.state_stride = gases.stride();
  if (scene.background) {
    model.background = {{1, 0}, {kSecondRadiationConstant / scene.background->temperature, 0}};
  }
  add_bodies(scene, gases, model);
  choose_exact_states(model);
  for (const std::string& name : gases.names()) add_absorber(name, scene, model);
  add_probes(scene, model);
  warn_of_hidden_volumes(scene, model);
  check_above_ground(model);
  warn_of_spectral_unit(model);
  return model;
}

}  // namespace fulgor::radiance
