#include <nlohmann/json.hpp>

#include "core/units.hpp"
#include "dynamics/io/results/report.hpp"
#include "io/results/result_folder.hpp"
#include "io/results/summary_json.hpp"

namespace fulgor::dynamics {
namespace {

using SummaryJson = nlohmann::ordered_json;

SummaryJson energy_figures(const Totals& totals) {
  return {{"kinetic", totals.kinetic_energy},
          {"potential", totals.potential_energy},
          {"total", totals.kinetic_energy + totals.potential_energy}};
}

/// They are appended, since an ordered object searches all its keys for each that is set.
template <class Named>
SummaryJson figures_by_name(const std::map<std::string, Named>& named, auto figures_of) {
  SummaryJson::object_t all;
  all.reserve(named.size());
  for (const auto& [name, entry] : named) all.push_back({name, figures_of(entry)});
  return all;
}

SummaryJson body_figures(const NamedBody& body) {
  return {{"index", body.index},       {"position", body.position}, {"orientation", body.orientation},
          {"velocity", body.velocity}, {"spin", body.spin},         {"asleep", body.is_asleep}};
}

SummaryJson joint_figures(const NamedJoint& joint) {
  return {{"type", kJointKindNames.at(std::size_t(joint.type))},
          {"coordinate", joint.coordinate},
          {"force", joint.force},
          {"torque", joint.torque},
          {"broken", joint.is_broken}};
}

SummaryJson fill_figures(BodyRange fill) { return {{"first", fill.first}, {"count", fill.count}}; }

}  // namespace

nlohmann::ordered_json summary_figures(const Result& result) {
  SummaryJson energy = energy_figures(result.at_end);
  energy["at_start"] = energy_figures(result.at_start);
  const RecordPlan& record = result.record;
  return {
      {"format", kSummaryFormat},
      {"command", "simulate"},
      {"units", name_of(result.units)},
      {"device", result.device},
      {"device_choice", result.device_choice},
      {"digest", result.digest},
      {"ending", ending_word(result.ending)},
      {"steps", result.steps},
      {"steps_planned", result.steps_planned},
      {"rate", result.rate},
      {"time", result.time_of(result.steps)},
      {"replayed_steps", result.replayed_steps},
      {"step_ms", {{"median", result.step_ms.median}, {"p99", result.step_ms.p99}, {"worst", result.step_ms.worst}}},
      {"counts",
       {{"bodies", result.counts.all()},
        {"dynamic", result.counts.dynamic},
        {"kinematic", result.counts.kinematic},
        {"static", result.counts.fixed},
        {"asleep", result.at_end.asleep},
        {"pairs", result.last_step.pairs},
        {"contacts", result.last_step.contacts},
        {"joints", result.joint_count},
        {"broken", result.broken_joints}}},
      {"energy", energy},
      {"momentum", result.at_end.momentum},
      {"angular_momentum", result.at_end.angular_momentum},
      {"bodies", figures_by_name(result.bodies, body_figures)},
      {"fills", figures_by_name(result.fills, fill_figures)},
      {"joints", figures_by_name(result.joints, joint_figures)},
      {"record",
       {{"bodies", record.bodies.size()},
        {"frames", samples_in(result.steps, record.every)},
        {"every", record.every},
        {"energy_every", record.energy_every}}},
      {"device_bytes", result.device_bytes},
      {"longest_launch_ms", result.step_ms.worst},
      {"seconds", seconds_json(result.seconds)},
      {"files", all_names(result.files)},
      {"warnings", result.warnings},
      {"notes", result.notes}};
}

std::string summary_json(const Result& result) { return json_text(summary_figures(result)); }

}  // namespace fulgor::dynamics
