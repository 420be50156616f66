#include <ranges>

#include "core/format.hpp"
#include "core/units.hpp"
#include "dynamics/io/results/report.hpp"
#include "io/results/summary_json.hpp"
#include "io/results/summary_lines.hpp"

namespace fulgor::dynamics {
namespace {

std::string vector_text(const Vector& vector) {
  return formatted("[{:.6g}, {:.6g}, {:.6g}]", vector[0], vector[1], vector[2]);
}

std::string body_line(const NamedBody& body, std::string_view unit) {
  const std::string place = formatted("at {} {}", vector_text(body.position), unit);
  if (body.is_asleep) return place + "; asleep";
  return formatted("{}; velocity {} {}/s; spin {} rad/s", place, vector_text(body.velocity), unit,
                   vector_text(body.spin));
}

std::string moving_bodies_lines(const Result& result) {
  const auto moves = [](const auto& named) { return named.second.motion != Motion::fixed; };
  return named_lines(result.bodies | std::views::filter(moves), "name",
                     [&](const std::string& name, const NamedBody& body) {
                       return summary_line(name, body_line(body, name_of(result.units)));
                     });
}

std::string joint_line(const NamedJoint& joint, std::string_view unit) {
  std::string text = formatted("{} joint", kJointKindNames.at(std::size_t(joint.type)));
  if (joint.is_broken) return text + "; broken";
  if (joint.type != JointKind::fixed)
    text += formatted(" at {:.6g} {}", joint.coordinate, turns(joint.type) ? "degrees" : unit);
  return formatted("{}; force {} N; torque {} N m", text, vector_text(joint.force), vector_text(joint.torque));
}

std::string joint_lines(const Result& result) {
  if (result.joint_count == 0) return "";
  return summary_line("joints", formatted("{}; broken: {}", result.joint_count, result.broken_joints)) +
         named_lines(result.joints, "name", [&](const std::string& name, const NamedJoint& joint) {
           return summary_line(name, joint_line(joint, name_of(result.units)));
         });
}

std::string record_line(const Result& result) {
  const RecordPlan& record = result.record;
  const std::string frames = record.bodies.empty()
                                 ? "no body"
                                 : formatted("{} of {} bodies with record.every = {}; frames: {}", record.bodies.size(),
                                             result.counts.all(), record.every, samples_in(result.steps, record.every));
  return formatted("{}; energy with record.energy_every = {}", frames, record.energy_every);
}

}  // namespace

std::string summary_json(const Result& result) { return json_text(json_of(fields_of(result, {}))); }

std::string summary_text(const Result& result) {
  std::string text = device_line(result);
  const auto add = [&](std::string_view label, const std::string& line) { text += summary_line(label, line); };
  const Totals &start = result.at_start, &end = result.at_end;
  add("bodies", formatted("{} dynamic, {} kinematic and {} static; {} asleep; contacts: {}", result.counts.dynamic,
                          result.counts.kinematic, result.counts.fixed, end.asleep, result.last_step.contacts));
  add("simulated", formatted("{:.6g} s in {:.3g} s; steps: {}, and {} replayed", result.time_of(result.steps),
                             result.seconds.solve, result.steps, result.replayed_steps));
  text += stopped_line(result.ending, result.steps, result.steps_planned, "steps");
  if (result.steps > 0)
    add("step", formatted("median {:.3g} ms; 99 % within {:.3g} ms; worst {:.3g} ms", result.step_ms.median,
                          result.step_ms.p99, result.step_ms.worst));
  add("energy", formatted("{:.6g} J, of which {:.6g} J are kinetic; {:.6g} J at the start",
                          end.kinetic_energy + end.potential_energy, end.kinetic_energy,
                          start.kinetic_energy + start.potential_energy));
  text += moving_bodies_lines(result);
  text += joint_lines(result);
  add("recorded", record_line(result));
  return text + diagnostic_lines(Diagnostics::of(result));
}

}  // namespace fulgor::dynamics
