// The fields of a trace's result, of its detectors and of their paths.
#include "optics/io/results/fields.hpp"

#include "optics/analysis/estimates.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/path_words.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::optics {
namespace {

/// result.h5 has them all.
constexpr std::size_t kMaxPathsInSummary = 100;

FieldTable event_fields(const PathEvent& event) {
  FieldTable table{"optics.PathEvent", "What happened to light at a face."};
  table.add("face", event.face, "", "The face, as OBJECT.FACE");
  table.add("kind", event_kind_field(event.kind), "", "What happened there");
  table.add("order", event.order, "", "Order of a diffraction").in_summary_if(event.kind == EventKind::diffract);
  table.add("part", event.part, "", "The part of a mesh or a CAD model that the face is of, if its file names one")
      .in_summary_if(!event.part.empty());
  return table;
}

FieldTable path_fields(const LightPath& path) {
  FieldTable table = power_fields("optics.LightPath", "One way by which light reached a detector.", path);
  table
      .add("peak_irradiance", optional_field(path.peak_irradiance), {"", "W/unit2"},
           "Its peak, which only `explain` gives")
      .not_in(kArchive);
  table.add("peak_error", path.peak_error, {"", "W/unit2"}, "Error of that peak")
      .not_in(kArchive)
      .in_summary_if(path.peak_irradiance.has_value());
  table.add("source", path.source, "", "The source's name, or else its number from 1");
  table.add("ghost_order", path.ghost_order, "", "How many of its events were not intended, other than scatter");
  table.add("scatter_order", path.scatter_order, "", "How often it was scattered");
  table.add("outline", [&path] { return outline_of(path); }, "", "Its events in a few words").only_in(kObject);
  table.add("events", list_field(path.events, event_fields), "", "Its events, from the source on").not_in(kArchive);
  table.add("event_count", int(path.events.size()), "", "How many of the listed events are this path's")
      .only_in(kArchive);
  const auto corners = [](const Polyline& ray) { return array_field(ray); };
  table.add("rays", list_field(path.rays, corners), "", "The corners (n, 3) of a few rays, for the strongest paths")
      .only_in(kObject);
  return table;
}

/// The events of all paths in turn, as columns.
FieldTable event_columns(const PathTable& paths) {
  std::vector<std::string> faces, parts;
  std::vector<int> event_faces, kinds, orders;
  std::map<std::string, int> face_numbers;
  for (const LightPath& path : paths.paths) {
    for (const auto& [face, kind, order, part] : path.events) {
      const auto [known, is_new] = face_numbers.try_emplace(face, int(faces.size()));
      if (is_new) faces.push_back(face), parts.push_back(part);
      event_faces.push_back(known->second);
      kinds.push_back(int(kind));
      orders.push_back(order);
    }
  }
  FieldTable table;
  table.add("faces", texts_field(std::move(faces)), "", "The faces at which the events happened");
  table.add("parts", texts_field(std::move(parts)), "", "The part that each of those is of, or an empty text");
  table.add("event_face", array_field(event_faces), "", "For the events of all paths in turn, the index in `faces`");
  table.add("event_kind", array_field(kinds), "", "For each event: 0 reflect, 1 transmit, 2 scatter or 3 diffract");
  table.add("event_order", array_field(orders), "", "For each event, its order of diffraction");
  return table;
}

FieldTable axis_fields(const Axis& axis, std::string_view general_unit) {
  FieldTable table{"optics.Axis", "Equal cells."};
  table.add("name", axis.name, "", "The coordinate").only_in(kObject);
  table.add("unit", axis.unit, "", "Its unit").only_in(kObject);
  table.add("step", axis.step(), "", "Width of a cell").only_in(kObject);
  table.add("centers", array_field(axis.centers()), {axis.unit, general_unit}, "Centre of each cell")
      .named(kSummary, axis.name)
      .named(kArchive, axis.name);
  return table;
}

/// Declares what has the shape or the units of one detector's maps.
class DetectorMaps {
 public:
  DetectorMaps(const DetectorResult& detector, LengthUnit unit)
      : detector_(&detector),
        radiant_(radiant_quantity(detector, unit).name),
        radiant_unit_(radiant_unit(detector, unit)) {}

  [[nodiscard]] FieldTable exposure(const Exposure& light) const {
    FieldTable table =
        power_fields("optics.Exposure",
                     "Light with its maps, as (rows, columns). For a far field they hold intensity, in W/sr.", light);
    add_peak(table, "peak_irradiance", radiant_, light.peak_irradiance, light.peak_error, radiant_unit_);
    add_map(table, "irradiance", light.irradiance, radiant_unit_, "Map of the light, with row 0 at -y")
        .named(kArchive, radiant_);
    add_map(table, "irradiance_error", light.irradiance_error, radiant_unit_, "Map of its standard error")
        .named(kArchive, radiant_ + "_error");
    return table;
  }

  FieldTable operator()(const Ghosts& ghosts) const {
    FieldTable table{"optics.Ghosts", "The stray light: all that did not take an intended path."};
    table.add("", exposure(ghosts), "", "");
    table.add("direct_power", ghosts.direct_power, "W", "Power that took an intended path").not_in(kSummary);
    table.add("direct_error", ghosts.direct_error, "W", "Standard error of that power").not_in(kSummary);
    table.add("ratio", ghosts.ratio, "",
              "Ghost power over direct power. NaN, or null in JSON, if no light came directly");
    table.add("ratio_error", ghosts.ratio_error, "", "Standard error of the ratio");
    return table;
  }

  FieldTable operator()(const ColorExposure& color) const {
    const Quantity luminous = luminous_quantity(*detector_);
    const FieldUnit unit{luminous.unit, "lx"};
    FieldTable table{"optics.Color", "The light as the CIE 1931 observer sees it. For a far field, read cd for lx."};
    table.add("lumens", color.lumens, "lm", "Luminous flux");
    table.add("error", color.error, "lm", "Standard error of the flux");
    add_peak(table, "peak_illuminance", luminous.name, color.peak_illuminance, color.peak_error, unit);
    FieldTable chromaticity{"tuple"}, tristimulus{"tuple"};
    chromaticity.add("x", color.x, "", "Chromaticity x. NaN, or null in JSON, if no light is visible");
    chromaticity.add("y", color.y, "", "Chromaticity y");
    table.add("chromaticity", chromaticity, "", "x and y of all the light").named(kSummary, "").not_in(kArchive);
    table.add("chromaticity", array_field(std::array{color.x, color.y}), "", "x and y of all the light")
        .only_in(kArchive);
    add_map(tristimulus, "tristimulus_x", color.tristimulus[0], unit, "Map of CIE 1931 X");
    add_map(tristimulus, luminous.name, color.tristimulus[1], unit, "Map of CIE 1931 Y");
    add_map(tristimulus, "tristimulus_z", color.tristimulus[2], unit, "Map of CIE 1931 Z");
    table.add("tristimulus", tristimulus, unit, "Maps of X, Y and Z. Y is the illuminance")
        .named(kArchive, "")
        .not_in(kSummary);
    add_map(table, "illuminance_error", color.illuminance_error, unit, "Map of the standard error of Y")
        .named(kArchive, luminous.name + "_error");
    return table;
  }

  FieldTable operator()(const StokesExposure& stokes) const {
    FieldTable table{"optics.Stokes", "The Stokes parameters Q, U and V."}, maps{"tuple"};
    table.add("power", array_field(stokes.power), "W", "Q, U and V, summed over the detector");
    table.add("error", array_field(stokes.error), "W", "Their standard errors");
    table.add("degree_of_polarization", degree_of_polarization(stokes, detector_->power), "",
              "Degree of polarisation of that sum. NaN, or null in JSON, if the detector is dark");
    add_map(maps, "q", stokes.maps[0], radiant_unit_, "Map of Q");
    add_map(maps, "u", stokes.maps[1], radiant_unit_, "Map of U");
    add_map(maps, "v", stokes.maps[2], radiant_unit_, "Map of V");
    table.add("maps", maps, radiant_unit_, "Maps of Q, U and V").named(kArchive, "").not_in(kSummary);
    return table;
  }

 private:
  ResultField& add_map(FieldTable& table, std::string_view name, const std::vector<double>& values,
                       const FieldUnit& unit, std::string_view meaning) const {
    return table.add(name, view_field(values, map_shape(*detector_)), unit, meaning).not_in(kSummary);
  }

  static void add_peak(FieldTable& table, std::string_view name, const std::string& quantity, double peak, double error,
                       const FieldUnit& unit) {
    table.add(name, peak, unit, "Estimate of the true peak, which noisy pixels exceed")
        .named(kSummary, "peak_" + quantity)
        .named(kArchive, "peak_" + quantity);
    table.add("peak_error", error, unit, "Error of the peak, from noise and from smoothing");
  }

  const DetectorResult* detector_;
  std::string radiant_;
  FieldUnit radiant_unit_;
};

FieldTable spectrum_fields(const SpectrumExposure& spectrum) {
  FieldTable table{"optics.BinnedPower", "The power in equal bins of wavelength."};
  table.add("range", array_field(spectrum.range), "nm", "The shortest and the longest wavelength");
  table.add("wavelength", axis_fields(axis_of(spectrum), "nm"), "", "The bins").named(kSummary, "").named(kArchive, "");
  table.add("power", view_field(spectrum.power), "W", "Power in each bin");
  table.add("error", view_field(spectrum.error), "W", "Standard error in each bin");
  return table;
}

FieldTable region_fields(const RegionExposure& region) {
  FieldTable table = estimate_fields(region);
  table.add("corners", array_field(region.region), "", "The region, as x0, y0, x1 and y1").only_in(kSummary);
  return table;
}

FieldTable arrival_fields(const RaySet& set) {
  FieldTable table{"optics.Arrivals", "The rays of a detector that exports a ray file, in its frame."};
  table.add("positions", array_field(set.rays, &StoredRay::position), "mm", "Where each arrived");
  table.add("directions", array_field(set.rays, &StoredRay::direction), "", "Its direction");
  table.add("power", array_field(set.rays, &StoredRay::flux), "W", "Its power");
  table.add("wavelengths", array_field(set.rays, &StoredRay::wavelength), "nm", "Its wavelength");
  return table;
}

}  // namespace

FieldTable estimate_fields(const Estimate& light) {
  return power_fields("optics.Estimate", "A power and its error.", light);
}

FieldTable ledger_fields(const Ledger& power) {
  FieldTable table{"optics.Ledger", "emitted = absorbed + escaped + cut + lost + sampling"};
  table.add("emitted", power.emitted, "W", "Emitted by all sources");
  table.add("absorbed", power.absorbed, "W", "Absorbed by all objects");
  table.add("escaped", power.escaped, "W", "Left the scene");
  table.add("cut", power.cut, "W", "Ended by `max_hits`, or dropped below `min_power`");
  table.add("lost", power.lost, "W", "Ended by a geometry fault");
  table.add("sampling", power.sampling, "W", "Net power that roulette and rounding took, which is zero on average");
  return table;
}

FieldText event_kind_field(EventKind kind) { return word_field(kind, kEventKindNames); }

FieldTable path_table_fields(const PathTable& paths, std::size_t most) {
  Estimate other = paths.other;
  for (std::size_t i = most; i < paths.paths.size(); ++i) other = independent_sum(other, paths.paths[i]);
  FieldTable table{"optics.PathTable", "The light on a detector, by the way that it came."};
  table
      .add("paths", list_field(paths.paths, path_fields, most), "",
           "The strongest paths, in order; in summary.json the first 100")
      .named(kArchive, "");
  table.add("", [&paths] { return event_columns(paths); }, "", "").only_in(kArchive);
  table.add("other", estimate_fields(other), "", "The light of all paths that are not listed");
  table
      .add("by_last_scatter", map_field(paths.by_last_scatter, estimate_fields), "",
           "All the light, by the face at which it last scattered")
      .not_in(kArchive);
  table
      .add("by_ghost_order", list_field(paths.by_ghost_order, estimate_fields), "",
           "All the light, by ghost order from 0. Order 15 holds the higher ones too")
      .not_in(kArchive);
  table
      .add("by_scatter_order", list_field(paths.by_scatter_order, estimate_fields), "",
           "All the light, by scatter order from 0. Order 15 holds the higher ones too")
      .not_in(kArchive);
  return table;
}

std::vector<std::size_t> map_shape(const DetectorResult& detector) {
  return {std::size_t(detector.pixels[1]), std::size_t(detector.pixels[0])};
}

FieldUnit radiant_unit(const DetectorResult& detector, LengthUnit unit) {
  return {radiant_quantity(detector, unit).unit, "W/unit2"};
}

FieldTable detector_fields(const DetectorResult& detector, LengthUnit unit) {
  const DetectorMaps maps(detector, unit);
  const Quantity radiant = radiant_quantity(detector, unit);
  const auto [columns, rows] = axes_of(detector, unit);
  const auto direct = [](const Ghosts& ghosts) { return estimate_fields({ghosts.direct_power, ghosts.direct_error}); };
  const auto all_paths = [](const PathTable& paths) { return path_table_fields(paths); };
  const auto first_paths = [](const PathTable& paths) { return path_table_fields(paths, kMaxPathsInSummary); };

  FieldTable table{"optics.DetectorResult", "The light on one detector. What it does not keep is None."};
  table.add("", maps.exposure(detector), "", "");
  table.add("layout", word_field(detector.layout, kMapLayoutNames), "",
            "What the columns and rows of its maps stand for");
  table.add("pixels", list_field(detector.pixels), "", "Number of columns and of rows");
  table
      .add("size", list_field(detector.size), "",
           "Extent of the columns and of the rows, in the scene's unit or in degrees")
      .not_in(kArchive);
  table.add("quantity", radiant.name, "", "What the maps hold: irradiance, or for a far field intensity")
      .only_in(kObject);
  table.add("unit", radiant.unit, "", "The unit of that quantity").only_in(kObject);
  table.add("x", axis_fields(columns, "unit"), "", "The columns").named(kArchive, "").not_in(kSummary);
  table.add("y", axis_fields(rows, "unit"), "", "The rows").named(kArchive, "").not_in(kSummary);
  table
      .add("direct", optional_field(detector.ghosts, direct), "",
           "If ghosts are kept: the light that took an intended path")
      .only_in(kSummary);
  table.add("ghosts", optional_field(detector.ghosts, maps), "", "If ghosts are kept: the stray light");
  table.add("color", optional_field(detector.color, maps), "", "If colour is kept: the light as the eye sees it");
  table.add("stokes", optional_field(detector.stokes, maps), "", "If it is kept: the polarisation");
  table.add("spectrum", optional_field(detector.spectrum, spectrum_fields), "",
            "If it is kept: the power by wavelength");
  table.add("region", optional_field(detector.region, region_fields), "", "The light within `trace.for_region`");
  table.add(
           "rays", [&detector] { return optional_field(detector.rays, arrival_fields); }, "", "The rays of a ray file")
      .only_in(kObject);
  table
      .add("paths", optional_field(detector.paths, all_paths), "",
           "The light by its paths, unless `trace.paths` is false")
      .not_in(kSummary)
      .is_lazy = true;
  table.add("", optional_field(detector.paths, first_paths), "", "").only_in(kSummary);
  return table;
}

FieldTable fields_of(const Result& result) {
  static constexpr std::array<std::string_view, 2> kPrecisions{"single", "double"};
  const auto files = std::make_shared<ResultFiles>(result.files.empty() ? plan_folder(result).names() : result.files);
  const auto detector = [files, unit = result.units](const DetectorResult& light, const std::string& name) {
    FieldTable table = detector_fields(light, unit);
    table.add("files", texts_field((*files)[name]), "", "Its pictures and exports").only_in(kSummary);
    return table;
  };
  FieldTable table =
      job_head("optics.Result",
               "It covers whole rounds of rays. If the job was stopped before the first had finished, `rays` is 0.",
               "trace", result);
  add_units(table, result.units);
  table.add("precision", word_field(result.precision == Precision::float64, kPrecisions), "", "What it was traced in");
  table.add("rays", result.rays, "", "Source rays that were traced");
  table.add("rays_planned", result.rays_planned, "", "Source rays of the finished job");
  table.add("segments", result.segments, "", "Straight pieces of rays that were traced");
  table.add("deepest_path", result.deepest_path, "", "The most hits of any path");
  table.add("detectors", map_field(result.detectors, detector), "", "The light on each detector")
      .named(kArchive, "detectors")
      .escapes_names = false;
  table.add("emitted", map_field(result.emitted), "W", "Power of each source that has a name")
      .named(kSummary, "sources/*/power");
  table.add("absorbed", map_field(result.absorbed), "W", "Power that each object absorbed")
      .named(kSummary, "objects/*/absorbed");
  table.add("power", ledger_fields(result.power), "", "The ledger, which accounts for all the power");
  table.add("on_facets", result.on_facets, "W", "Power that met a triangle where its true surface could not be found");
  table.add("plan", texts_field(result.plan), "", "What automatic allocation chose, as overrides of the scene");
  add_files(table, result.files);
  add_job_tail(table, result, result.longest_launch_ms);
  return table;
}

}  // namespace fulgor::optics
