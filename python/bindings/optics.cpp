// Optics jobs, and their results as the classes of fulgor.optics.
#include "fulgor/optics.hpp"

#include "documents.hpp"
#include "jobs.hpp"
#include "parts.hpp"

namespace fulgor::python::of_optics {
namespace {

using namespace optics;
using Path = std::filesystem::path;
/// Warnings, and then notes.
using DiagnosticLines = std::pair<std::vector<std::string>, std::vector<std::string>>;

constexpr const char* kModule = "fulgor.optics._results";

struct Traced {
  Scene scene;
  Result result;
};

const char* name_of(EventKind kind) {
  return std::array{"reflect", "transmit", "scatter", "diffract"}.at(std::size_t(kind));
}

Record power_record(const auto& light) { return Record()("power", light.power)("error", light.error); }
nb::object estimate(const Estimate& light) { return power_record(light).as(kModule, "Estimate"); }

nb::object light_path(const LightPath& path) {
  const auto event = [](const PathEvent& at) {
    return Record()("face", at.face)("kind", name_of(at.kind))("order", at.order).as(kModule, "PathEvent");
  };
  Record record = power_record(path);
  record("source", path.source)("events", list_of(path.events, event))("outline", outline_of(path));
  record("ghost_order", path.ghost_order)("scatter_order", path.scatter_order);
  record("peak_irradiance", path.peak_irradiance)("peak_error", path.peak_error);
  return record("rays", list_of(path.rays, [](const Polyline& ray) { return array_of(ray); })).as(kModule, "LightPath");
}

nb::object path_table(const PathTable& table) {
  Record record;
  record("paths", list_of(table.paths, light_path))("other", estimate(table.other));
  record("by_last_scatter", dict_of(table.by_last_scatter, estimate));
  record("by_ghost_order", list_of(table.by_ghost_order, estimate));
  return record("by_scatter_order", list_of(table.by_scatter_order, estimate)).as(kModule, "PathTable");
}

nb::object arrivals(const RaySet& set) {
  Record record;
  record("positions", array_of(set.rays, &StoredRay::position));
  record("directions", array_of(set.rays, &StoredRay::direction))("power", array_of(set.rays, &StoredRay::flux));
  return record("wavelengths", array_of(set.rays, &StoredRay::wavelength)).as(kModule, "Arrivals");
}

/// `owner` holds `detector`.
nb::object detector_result(const DetectorResult& detector, LengthUnit unit, const std::shared_ptr<const void>& owner) {
  const Viewer view(owner);
  const ArrayShape shape{std::size_t(detector.pixels[1]), std::size_t(detector.pixels[0])};
  const auto exposure = [&](const Exposure& light) {
    Record record = power_record(light);
    record("peak_irradiance", light.peak_irradiance)("peak_error", light.peak_error)("irradiance",
                                                                                     view(light.irradiance, shape));
    return record("irradiance_error", view(light.irradiance_error, shape));
  };
  const auto axis = [](const Axis& cells) {
    return Record()("name", cells.name)("unit", cells.unit)("centers", array_of(cells.centers()))("step", cells.step())
        .as(kModule, "Axis");
  };
  const auto maps = [&](const std::array<std::vector<double>, 3>& three) {
    return nb::tuple(list_of(three, [&](const std::vector<double>& map) { return view(map, shape); }));
  };
  const auto ghosts = [&](const Ghosts& light) {
    Record record = exposure(light);
    record("direct_power", light.direct_power)("direct_error", light.direct_error);
    return record("ratio", light.ratio)("ratio_error", light.ratio_error).as(kModule, "Ghosts");
  };
  const auto color = [&](const ColorExposure& light) {
    Record record;
    record("lumens", light.lumens)("error", light.error)("peak_illuminance", light.peak_illuminance)("peak_error",
                                                                                                     light.peak_error);
    record("chromaticity", std::pair(light.x, light.y))("tristimulus", maps(light.tristimulus));
    return record("illuminance_error", view(light.illuminance_error, shape)).as(kModule, "Color");
  };
  const auto stokes = [&](const StokesExposure& light) {
    return Record()("power", array_of(light.power))("error", array_of(light.error))("maps", maps(light.maps))
        .as(kModule, "Stokes");
  };
  const auto spectrum = [&](const SpectrumExposure& light) {
    return Record()("wavelength", axis(axis_of(light)))("power", view(light.power))("error", view(light.error))
        .as(kModule, "BinnedPower");
  };
  const auto [columns, rows] = axes_of(detector, unit);
  const Quantity quantity = radiant_quantity(detector, unit);
  Record record = exposure(detector);
  record("quantity", quantity.name)("unit", quantity.unit)("x", axis(columns))("y", axis(rows));
  record("ghosts", or_none(detector.ghosts, ghosts))("color", or_none(detector.color, color));
  record("stokes", or_none(detector.stokes, stokes))("spectrum", or_none(detector.spectrum, spectrum));
  record("region", or_none(detector.region, estimate))("rays", or_none(detector.rays, arrivals));
  // Thousands of paths take longer to convert than a small scene takes to trace.
  record("_paths", nb::cpp_function([owner, &detector] { return or_none(detector.paths, path_table); }));
  return record.as(kModule, "DetectorResult");
}

nb::object trace_result(Traced outcome) {
  const auto traced = std::make_shared<const Traced>(std::move(outcome));
  const Result& result = traced->result;
  const LengthUnit unit = traced->scene.units;
  Record ledger;
  const auto& [emitted, absorbed, escaped, cut, lost, sampling] = result.power;
  ledger("emitted", emitted)("absorbed", absorbed)("escaped", escaped)("cut", cut)("lost", lost)("sampling", sampling);
  Record record = job_record(result, summary_text(result), summary_json(result));
  record("rays", result.rays)("rays_planned", result.rays_planned)("segments", result.segments);
  record("deepest_path", result.deepest_path)("longest_launch_ms", result.longest_launch_ms)("units", unit_word(unit));
  record("precision", result.precision == Precision::float64 ? "double" : "single");
  record("emitted", dict_of(result.emitted))("absorbed", dict_of(result.absorbed));
  record("power", ledger.as(kModule, "Ledger"))("plan", list_of(result.plan, to_text));
  record("detectors",
         dict_of(result.detectors, [&](const DetectorResult& each) { return detector_result(each, unit, traced); }));
  record("_save", nb::cpp_function([traced](const Path& folder) { save(traced->scene, traced->result, folder); },
                                   nb::call_guard<nb::gil_scoped_release>()));
  return record.as(kModule, "Result");
}

Traced with_scene_of(const Path& folder, Result result) { return {scene_of_job(folder), std::move(result)}; }

nb::object explanation(Explanation outcome) {
  const auto kept = std::make_shared<const Explanation>(std::move(outcome));
  const Explanation& answer = *kept;
  const DetectorResult& light = answer.replay.detectors.at(answer.detector);
  const auto face = [](const FaceLight& each) {
    return power_record(each)("face", each.face)("kind", name_of(each.kind)).as(kModule, "FaceLight");
  };
  Record record = job_record(answer.replay, summary_text(answer), summary_json(answer));
  record("power", answer.power)("error", answer.error)("detector", answer.detector)("region", answer.region);
  record("paths", list_of(answer.table.paths, light_path))("other", estimate(answer.table.other));
  record("faces", list_of(answer.faces, face))("light", detector_result(light, answer.units, kept));
  record("image", Viewer(kept)(answer.image, {std::size_t(light.pixels[1]), std::size_t(light.pixels[0])}));
  return record.as(kModule, "Explanation");
}

nb::object surroundings(const Surroundings& answer) {
  const auto face = [](const SeenFace& each) {
    Record record;
    record("face", each.face)("solid_angle", each.solid_angle)("solid_angle_error", each.solid_angle_error);
    return record("lit", estimate(each.lit))("lit_all", estimate(each.lit_all)).as(kModule, "SeenFace");
  };
  const auto glows = [](const std::vector<Glow>& all) {
    nb::dict named;
    for (const Glow& glow : all) named[to_text(glow.name)] = estimate(glow);
    return named;
  };
  Record record = job_record(answer.totals, summary_text(answer), summary_json(answer));
  record("detector", answer.detector)("faces", list_of(answer.faces, face))("thermal", estimate(answer.thermal));
  record("thermal_sources", glows(answer.thermal_sources))("thermal_objects", glows(answer.thermal_objects));
  return record.as(kModule, "Surroundings");
}

void bind_tracing(nb::module_& module) {
  module.def(
      "trace",
      [](Job& job, SceneDocument& document, const DiagnosticLines& of_lens, const std::optional<Path>& folder) {
        return trace_result(job.run([&](const RunOptions& options) {
          Scene scene = document.read<Scene>();
          scene.warnings.insert(scene.warnings.end(), of_lens.first.begin(), of_lens.first.end());
          scene.notes.insert(scene.notes.end(), of_lens.second.begin(), of_lens.second.end());
          Result result = folder ? trace_into(*folder, scene, options) : trace(scene, options);
          return Traced{std::move(scene), std::move(result)};
        }));
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("resume_trace", [](Job& job, const Path& folder, const std::vector<std::string>& overrides) {
    return trace_result(
        job.run([&](const RunOptions& options) { return with_scene_of(folder, resume(folder, options, overrides)); }));
  });
  module.def("merge_traces", [](Job& job, const std::vector<Path>& shards, const Path& folder) {
    return trace_result(
        job.run([&](const RunOptions& /*options*/) { return with_scene_of(folder, merge(shards, folder)); }));
  });
}

void bind_questions(nb::module_& module) {
  module.def(
      "explain",
      [](Job& job, const Path& folder, const std::string& detector, const std::optional<Region>& region,
         const std::string& filter, std::int64_t top, int ranking, std::int64_t path,
         std::optional<std::int64_t> rays) {
        const Question question{detector, region, filter, top, Ranking(ranking), path, rays};
        return or_none(job.run([&](const RunOptions& options) { return explain(folder, question, options); }),
                       explanation);
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def(
      "look_back",
      [](Job& job, SceneDocument& document, const std::string& detector, std::int64_t rays,
         std::optional<double> temperature, const std::optional<std::array<double, 2>>& range, int side) {
        const Lookback lookback{detector, rays, temperature, range, EmittingSide(side)};
        return or_none(
            job.run([&](const RunOptions& options) { return look_back(document.read<Scene>(), lookback, options); }),
            surroundings);
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
}

void bind_lenses(nb::module_& module) {
  module.def(
      "ghost_study",
      [](const Path& file, const std::vector<Path>& catalogs, std::optional<double> field, const std::string& coating,
         std::optional<double> sensor_reflect, std::optional<double> wavelength, std::optional<double> object_height,
         const std::vector<std::string>& overrides) {
        const Scene scene = [&] {
          const nb::gil_scoped_release unlocked;
          return load_ghost_study(file, catalogs,
                                  {field, coating_named(coating, "coating"), sensor_reflect, wavelength, object_height},
                                  overrides);
        }();
        return nb::make_tuple(to_python(tree_of(scene, "the scene of " + file.filename().string())),
                              nb::make_tuple(list_of(scene.warnings, to_text), list_of(scene.notes, to_text)));
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
      nb::arg());
  module.def(
      "lens", [](const Path& file, const std::vector<Path>& catalogs) { return describe_lens(file, catalogs).json; },
      nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace
}  // namespace fulgor::python::of_optics

void fulgor::python::bind_optics(nb::module_& module) {
  of_optics::bind_tracing(module);
  of_optics::bind_questions(module);
  of_optics::bind_lenses(module);
}
