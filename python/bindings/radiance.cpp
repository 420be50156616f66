// Radiance jobs, and their results as the classes of fulgor.radiance.
#include "fulgor/radiance.hpp"

#include "fulgor/scene_document.hpp"
#include "jobs.hpp"
#include "parts.hpp"

namespace fulgor::python::of_radiance {
namespace {

using namespace radiance;
using Path = std::filesystem::path;

constexpr const char* kModule = "fulgor.radiance._results";

struct Solved {
  std::optional<Scene> scene;  ///< Unset if the job came from a folder.
  Result result;
};

ArrayShape shape_of_rays(const SensorResult& sensor) {
  const auto columns = std::size_t(sensor.pixels[0]), rows = std::size_t(sensor.pixels[1]);
  if (sensor.type == SensorKind::intensity) return {sensor.angles.size(), rows, columns};
  return sensor.type == SensorKind::camera ? ArrayShape{rows, columns} : ArrayShape{columns};
}

nb::object group_error(const GroupError& error) {
  Record record;
  record("rays", error.rays)("radiance", error.radiance)("worst_ray", error.worst_ray)("spectrum", error.spectrum);
  return record("bands", dict_of(error.bands)).as(kModule, "GroupError");
}

nb::object sensor_result(const SensorResult& sensor, const Viewer& view) {
  const ArrayShape shape = shape_of_rays(sensor);
  const auto band_record = [&](const BandResult& band) {
    Record record, each;
    for (const auto& [name, reading] : {std::pair{"radiance", &band.radiance},
                                        {"transmittance", &band.transmittance},
                                        {"brightness_temperature", &band.brightness_temperature}}) {
      record(name, reading->mean);
      each(name, view(reading->rays, shape));
    }
    return record("per_ray", each.as(kModule, "PerRay"))("intensity", view(band.intensity));
  };
  ArrayShape cube = shape;
  cube.push_back(sensor.points.size());
  const SpectrumUnits units = spectrum_units(sensor);
  Record record = band_record(sensor);
  record("type", std::array{"ray", "rays", "camera", "intensity"}.at(std::size_t(sensor.type)))("angles",
                                                                                                view(sensor.angles));
  record("axis", units.axis)("unit", units.point)("spectrum_unit", units.radiance);
  record("points", view(sensor.points))("widths", view(sensor.widths));
  record("spectrum", view(sensor.spectrum))("transmittance_spectrum", view(sensor.transmittance_spectrum));
  record("brightness_temperature_spectrum", view(sensor.brightness_temperature_spectrum));
  record("cube", view(sensor.cube, cube))("transmittance_cube", view(sensor.transmittance_cube, cube));
  record("spectral_intensity", view(sensor.spectral_intensity, {sensor.angles.size(), sensor.points.size()}));
  record("bands", dict_of(sensor.bands, [&](const auto& band) { return band_record(band).as(kModule, "BandResult"); }));
  record("columns", dict_of(sensor.columns, [&](const Reading& column) { return view(column.rays, shape); }));
  return record("group_error", or_none(sensor.group_error, group_error)).as(kModule, "SensorResult");
}

nb::object solve_result(Solved outcome) {
  const auto solved = std::make_shared<const Solved>(std::move(outcome));
  const Result& result = solved->result;
  const Viewer view(solved);
  Record record = job_record(result, summary_text(result), summary_json(result));
  record("method", result.method == Method::groups ? "groups" : "line-by-line")("rays", result.rays)(
      "rays_planned", result.rays_planned);
  record("crossings", result.crossings)("longest_launch_ms", result.longest_launch_ms);
  record("sensors", dict_of(result.sensors, [&](const SensorResult& sensor) { return sensor_result(sensor, view); }));
  if (solved->scene)
    record("_save", nb::cpp_function([solved](const Path& folder) { save(*solved->scene, solved->result, folder); },
                                     nb::call_guard<nb::gil_scoped_release>()));
  return record.as(kModule, "Result");
}

void bind_solving(nb::module_& module) {
  module.def(
      "solve",
      [](Job& job, SceneDocument& document, const std::optional<Path>& folder) {
        return solve_result(job.run([&](const RunOptions& options) {
          Scene scene = document.read<Scene>();
          Result result = folder ? solve_into(*folder, scene, options) : solve(scene, options);
          return Solved{std::move(scene), std::move(result)};
        }));
      },
      nb::arg(), nb::arg(), nb::arg().none());
  module.def("resume_radiance", [](Job& job, const Path& folder) {
    return solve_result({{}, job.run([&](const RunOptions& options) { return resume(folder, options); })});
  });
  module.def("merge_radiance", [](Job& job, const std::vector<Path>& shards, const Path& folder) {
    return solve_result({{}, job.run([&](const RunOptions& /*options*/) { return merge(shards, folder); })});
  });
}

}  // namespace
}  // namespace fulgor::python::of_radiance

void fulgor::python::bind_radiance(nb::module_& module) { of_radiance::bind_solving(module); }
