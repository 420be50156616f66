// The radiance solver's part of the selftest.
#include <cmath>
#include <numbers>

#include "all_solvers/selftest/selftest.hpp"
#include "radiance/io/scene_file.hpp"
#include "radiance/job/job.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::string_view kNestedRegions = R"(
  spectrum.points = [2300]
  volume = [{ shape = "box", size = [2, 2, 3], position = [0, 0, 1.5], temperature = 600, absorption = 0.5 },
            { shape = "extrusion", profile = [[-1, -1], [1, -1], [1, 1], [-1, 1]], length = 1, position = [0, 0, 1], temperature = 1500, absorption = 2 }]
  sensor = [{ name = "probe" }])";

constexpr std::string_view kOneLine = R"(
  spectrum.points = [2000]
  volume = [{ shape = "sphere", radius = 0.01, temperature = 296, pressure = 0.05, mole_fractions.CO = 0.5 }]
  sensor = [{ name = "probe" }])";

constexpr std::string_view kGradedCell = R"(
  spectrum = { range = [2146, 2148], step = 0.01, wing = 1, table_error = 0.05 }
  species.CO.computed = true
  sensor = [{ name = "probe", type = "camera", position = [0.4, 0.3, -2], fov = 30, pixels = [24, 24] }])";

Result solve_for_selftest(Device& device, const Scene& scene, bool is_finely_cut = false) {
  const Model model = make_model(scene);
  JobState state = new_job(model, {});
  if (!is_finely_cut) return run_job(model, state, device, {});
  return run_job(model, state, device, {.slice_ms = 0.05}, {.engine{.tile_bytes = 1}});
}

/// At its centre a Voigt line is e^y^2 erfc(y) times the Gaussian's peak.
Verdict check_line(Device& device) {
  Scene scene = parse_scene(kOneLine, "selftest");
  scene.species["CO"] = {.lines = std::make_shared<LineList>(LineList{
                             {{.wavenumber = 2000, .strength = 1e-20, .air_width = 0.0625, .self_width = 0.0625}}})};
  const double width = 2000 / 299792458.0 * std::sqrt(2 * 8314.462618 * 296 / 27.994915);
  const double y = 0.05 * 0.0625 / width;
  const double column = 0.5 * 0.05 * 101325 / (1.380649e-23 * 296) * 1e-6;
  return within(1e-5, -std::log(solve_for_selftest(device, scene).sensors.at("probe").transmittance.mean),
                column * 1e-20 * std::exp(y * y) * std::erfc(y) * std::numbers::inv_sqrtpi / width);
}

Scene graded_cell(const std::vector<std::string>& overrides = {}) {
  Scene scene = parse_scene(kGradedCell, "selftest", overrides);
  const CellMesh cell{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0.1}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}},
                      {CellKind::hexahedron},
                      {0, 1, 2, 3, 4, 5, 6, 7},
                      {{"heat", {0, 0.2, 0.5, 0.1, 0.9, 1, 0.7, 0.6}}}};
  scene.volumes = {{.cells = std::make_shared<CellMesh>(cell),
                    .temperature = Quantity("heat", 900, 600),
                    .mole_fractions{{"CO", 0.01}}}};
  return scene;
}

}  // namespace

std::vector<Check> checks_of(Device& device, Device& cpu) {
  const auto radiance_of = [](Device& on, const Scene& scene) {
    return solve_for_selftest(on, scene).sensors.at("probe").radiance.mean;
  };
  return {
      {"radiance: nested regions",
       [=, &device] { return within(1e-5, radiance_of(device, parse_scene(kNestedRegions, "selftest")), 12.238821); }},
      {"radiance: Voigt line", [&device] { return check_line(device); }},
      {"radiance: graded cell",
       [=, &device, &cpu] {
         return within(1e-4, radiance_of(device, graded_cell()),
                       radiance_of(cpu, graded_cell({"spectrum.precision=double"})));
       }},
      {"slices: groups in tiles", [&device] {
         const Scene scene = graded_cell({"spectrum.method=groups"});
         return same_digests(solve_for_selftest(device, scene).digest, solve_for_selftest(device, scene, true).digest);
       }}};
}

}  // namespace fulgor::radiance
