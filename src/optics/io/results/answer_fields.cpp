// The fields of the answers of `explain` and `backward`, and of a sweep.
#include "fulgor/sweep.hpp"
#include "optics/io/results/fields.hpp"

namespace fulgor::optics {
namespace {

FieldTable face_light_fields(const FaceLight& light) {
  FieldTable table =
      power_fields("optics.FaceLight", "The light that a face scattered, diffracted or reflected on its way.", light);
  table.add("face", light.face, "", "The face, as OBJECT.FACE");
  table.add("kind", event_kind_field(light.kind), "", "What happened there");
  return table;
}

FieldValue imaged_path_field(const Explanation& answer) {
  const LightPath& path = answer.image.empty() ? default_of<LightPath>() : answer.table.paths.at(answer.imaged_path);
  FieldTable table;
  table.add("path", answer.imaged_path + 1, "", "Its place in the list, from 1");
  table.add("rays", list_field(path.rays, [](const Polyline& ray) { return view_field(ray); }), "",
            "The corners of a few rays");
  return field_if(!answer.image.empty(), table);
}

FieldTable seen_face_fields(const SeenFace& face) {
  FieldTable table{"optics.SeenFace", "A face that a detector sees."};
  table.add("face", face.face, "", "The face, as OBJECT.FACE");
  table.add("solid_angle", face.solid_angle, "sr",
            "The projected solid angle that it fills, times the throughput to it");
  table.add("solid_angle_error", face.solid_angle_error, "sr", "Standard error of the solid angle");
  table.add("lit", estimate_fields(face.lit), "", "The light that reaches it unscattered");
  table.add("lit_all", estimate_fields(face.lit_all), "", "The same with scattered light");
  return table;
}

FieldList glows_field(const std::vector<Glow>& glows) {
  return {true,
          [&glows](const FieldList::Visit& visit) {
            for (const Glow& glow : glows) visit(glow.name, estimate_fields(glow));
          },
          [] { return FieldValue(estimate_fields({})); }};
}

FieldTable swept_detector_fields(const SweptDetector& detector) {
  FieldTable table = estimate_fields(detector);
  table.add("of_emitted", detector.of_emitted.value, "", "Its share of the emitted power");
  table.add("of_emitted_error", detector.of_emitted.error, "", "Standard error of that share");
  table.add("pst", optional_field(detector.transmittance, std::mem_fn(&Ratio::value)), "",
            "Point source transmittance");
  table.add("pst_error", optional_field(detector.transmittance, std::mem_fn(&Ratio::error)), "", "Its standard error");
  return table;
}

FieldTable sweep_step_fields(const SweepStep& step) {
  FieldTable table;
  table.add("value", step.value, "", "The value of the swept key");
  table.add("folder", step.folder, "", "Its result folder, within the sweep's");
  table.add("ending", ending_field(step.ending), "", "Why its trace ended");
  table.add("rays", step.rays, "", "Source rays that were traced");
  table.add("digest", step.digest, "", "A hash of its exact result");
  table.add("kernel", step.kernel, "", "Steps with one number share a kernel");
  table.add("emitted", step.emitted, "W", "Emitted power");
  table.add("detectors", map_field(step.detectors, swept_detector_fields), "", "The light on each detector");
  table.add("seconds", seconds_fields(step.seconds), "", "Where the time went");
  return table;
}

}  // namespace

FieldTable fields_of(const Explanation& answer) {
  const Result& replay = answer.replay;
  const auto found = replay.detectors.find(answer.detector);
  const DetectorResult& light = found == replay.detectors.end() ? default_of<DetectorResult>() : found->second;
  FieldTable table = job_head("optics.Explanation", "The paths and the faces that lit a region.", "explain", replay);
  table.add("rays", replay.rays, "", "Source rays that were traced again");
  add_units(table, answer.units);
  table.add("detector", answer.detector, "", "The detector's name");
  table.add("region", list_field(answer.region), "", "The region, as x0, y0, x1 and y1");
  table.add("region_was_found", answer.region_was_found, "",
            "Whether it was chosen as the brightest spot of stray light");
  table.add("filter", answer.filter, "", "The whole filter that was applied");
  table.add("", estimate_fields(answer), "", "");
  table.add("", path_table_fields(answer.table), "", "");
  table.add("faces", list_field(answer.faces, face_light_fields), "",
            "The faces that turned the light, strongest first");
  table.add("imaged_path", imaged_path_field(answer), "", "The path that has an image").only_in(kSummary);
  table.add("light", detector_fields(light, answer.units), "", "Only the light that was asked about").only_in(kObject);
  table
      .add("image", view_if_any(answer.image, map_shape(light)), radiant_unit(light, answer.units),
           "Map of the path that `path` chose")
      .only_in(kObject);
  add_job_tail(table, replay, replay.longest_launch_ms);
  return table;
}

FieldTable fields_of(const Surroundings& answer) {
  FieldTable table =
      job_head("optics.Surroundings", "What a detector sees, and the heat that it gets.", "backward", answer.totals);
  table.add("rays", answer.totals.rays, "", "Rays of each trace");
  table.add("detector", answer.detector, "", "The detector's name");
  table.add("faces", list_field(answer.faces, seen_face_fields), "",
            "The faces that it sees. Those that are lit come first");
  table.add("thermal", estimate_fields(answer.thermal), "", "The heat from all sources and objects");
  table.add("thermal_sources", glows_field(answer.thermal_sources), "", "The heat from each source, strongest first")
      .named(kSummary, "thermal/sources");
  table.add("thermal_objects", glows_field(answer.thermal_objects), "", "The heat from each object, strongest first")
      .named(kSummary, "thermal/objects");
  add_job_tail(table, answer.totals, answer.totals.longest_launch_ms);
  return table;
}

FieldTable fields_of(const SweepResult& result) {
  FieldTable table = job_head("", "", "sweep", result), sweep;
  sweep.add("key", result.sweep.key, "", "The scene key that was swept");
  sweep.add("from", result.sweep.from, "", "Its first value");
  sweep.add("to", result.sweep.to, "", "Its last value");
  sweep.add("steps", result.sweep.steps, "", "How many values were asked for");
  table.add("sweep", sweep, "", "What was asked for");
  table.add("steps", list_field(result.steps, sweep_step_fields), "", "The steps that came to an end");
  add_files(table, result.files);
  add_job_tail(table, result, result.longest_launch_ms);
  return table;
}

}  // namespace fulgor::optics
