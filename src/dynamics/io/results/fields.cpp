// The fields of a rigid-body result, some of which a live world gives too.
#include "core/units.hpp"
#include "dynamics/io/results/report.hpp"
#include "io/results/job_fields.hpp"

namespace fulgor::dynamics {
namespace {

/// The units that depend on the scene's unit of length.
struct MotionUnits {
  std::string name;
  FieldUnit length{name, "unit"}, speed{name + "/s", "unit/s"};
  FieldUnit momentum{"kg " + name + "/s", "kg unit/s"}, angular_momentum{"kg " + name + "2/s", "kg unit2/s"};
};

MotionUnits motion_units(LengthUnit unit) { return {std::string(name_of(unit))}; }

/// Of one body, of many, or of many at many times.
void add_motion(FieldTable& table, const MotionUnits& units, const FieldArray& position, const FieldArray& orientation,
                const FieldArray& velocity, const FieldArray& spin) {
  table.add("position", position, units.length, "Position");
  table.add("orientation", orientation, "", "Orientation, as a quaternion x, y, z, w");
  table.add("velocity", velocity, units.speed, "Velocity");
  table.add("spin", spin, "rad/s", "Angular velocity");
}

void add_momenta(FieldTable& table, const MotionUnits& units, const FieldArray& linear, const FieldArray& angular) {
  table.add("momentum", linear, units.momentum, "Momentum of the dynamic bodies");
  table.add("angular_momentum", angular, units.angular_momentum, "Their angular momentum about the origin");
}

void add_energies(FieldTable& table, const FieldValue& kinetic, const FieldValue& potential) {
  table.add("kinetic", kinetic, "J", "Kinetic energy");
  table.add("potential", potential, "J", "Potential energy, which is 0 at the origin");
}

FieldTable named_body_fields(const NamedBody& body, const MotionUnits& units) {
  FieldTable table{"dynamics.BodyState", "Where a named body ended."};
  table.add("index", body.index, "", "Its number among all bodies");
  add_motion(table, units, array_field(body.position), array_field(body.orientation), array_field(body.velocity),
             array_field(body.spin));
  table.add("asleep", body.is_asleep, "", "Whether it is asleep");
  return table;
}

FieldTable named_joint_fields(const NamedJoint& joint) {
  static const std::vector<std::string_view> kKinds(kJointKindNames.begin(), kJointKindNames.end());
  FieldTable table = fields_of(joint);
  table.add("type", word_field(joint.type, kKinds), "", "The kind of joint").only_in(kSummary);
  return table;
}

FieldTable fill_fields(BodyRange fill) {
  FieldTable table{"slice"};
  table.add("first", fill.first, "", "The number of its first body");
  table.add("count", fill.count, "", "How many bodies it has").only_in(kSummary);
  table.add("end", fill.first + fill.count, "", "One more than the number of its last body").only_in(kObject);
  return table;
}

FieldTable name_columns(const Result& result) {
  std::map<std::string, BodyRange> named = result.fills;
  for (const auto& [name, body] : result.bodies) named[name] = {body.index, 1};
  const auto names = std::views::keys(named);
  FieldTable table;
  table.add("name", texts_field({names.begin(), names.end()}), "", "The name of each");
  table.add("first", array_field(named, [](const auto& entry) { return entry.second.first; }), "",
            "The number of its first body");
  table.add("count", array_field(named, [](const auto& entry) { return entry.second.count; }), "",
            "How many bodies it has");
  return table;
}

FieldTable energy_sum_fields(const Totals& totals) {
  FieldTable table;
  add_energies(table, totals.kinetic_energy, totals.potential_energy);
  table.add("total", totals.kinetic_energy + totals.potential_energy, "J", "Their sum");
  return table;
}

FieldTable step_time_fields(const StepMs& ms) {
  FieldTable table{"dynamics.StepTimes", "How long the steps took on the device."};
  table.add("median", ms.median, "ms", "The median, to 0.2 %");
  table.add("p99", ms.p99, "ms", "The 99th percentile, to 0.2 %");
  table.add("worst", ms.worst, "ms", "The longest");
  return table;
}

FieldTable count_fields(const Result& result) {
  FieldTable table{"dynamics.Counts", "How many there were at the end."};
  table.add("bodies", result.counts.all(), "", "All bodies");
  table.add("dynamic", result.counts.dynamic, "", "Dynamic bodies");
  table.add("kinematic", result.counts.kinematic, "", "Kinematic bodies");
  table.add("static", result.counts.fixed, "", "Static bodies");
  table.add("asleep", result.at_end.asleep, "", "Bodies that are asleep");
  table.add("pairs", result.last_step.pairs, "", "Pairs whose bounding boxes overlapped in the last step");
  table.add("contacts", result.last_step.contacts, "", "Contacts among those pairs");
  table.add("joints", result.joint_count, "", "All joints");
  table.add("broken", result.broken_joints, "", "Joints that have broken");
  return table;
}

FieldTable record_fields(const Result& result) {
  FieldTable table;
  table.add("bodies", result.record.bodies.size(), "", "Bodies in each frame");
  table.add("frames", samples_in(result.steps, result.record.every), "", "Frames");
  table.add("every", result.record.every, "", "Steps between frames");
  table.add("energy_every", result.record.energy_every, "", "Steps between sums of energy and momentum");
  return table;
}

/// Marks every array of `table` as a stretch of a dataset of that many rows.
FieldTable as_stretch_of(std::size_t total_rows, FieldTable table) {
  for (ResultField& field : table.fields) std::get<FieldArray>(field.value.content).total_rows = total_rows;
  return table;
}

FieldTable trajectory_fields(const Result& result, const History& history) {
  const auto frames = [&]<std::size_t kNumbers>(const std::vector<std::array<float, kNumbers>>& rows) {
    return view_field(rows, {history.frames.size(), result.record.bodies.size(), kNumbers});
  };
  FieldTable table{"dynamics.Trajectory", "The recorded frames. The motion is given as (frames, bodies, 3 or 4)."};
  table.add("step", array_field(history.frames), "", "The step of each frame");
  table.add("time", array_field(history.frames, [&](std::uint64_t step) { return result.time_of(step); }), "s",
            "Its time");
  add_motion(table, motion_units(result.units), frames(history.positions), frames(history.orientations),
             frames(history.velocities), frames(history.spins));
  table = as_stretch_of(samples_in(result.steps, result.record.every), std::move(table));
  table.add("body", array_field(result.record.bodies), "", "The numbers of the recorded bodies, rising");
  return table;
}

FieldTable energy_fields(const Result& result, const std::vector<EnergySample>& sums) {
  const auto column = [&](auto member) {
    return array_field(sums, [&](const EnergySample& sum) { return sum.totals.*member; });
  };
  FieldTable table{"dynamics.Energy", "The totals of the dynamic bodies at each of some times."};
  table.add("step", array_field(sums, &EnergySample::step), "", "The step of each sum");
  table.add("time", array_field(sums, [&](const EnergySample& sum) { return result.time_of(sum.step); }), "s",
            "Its time");
  add_energies(table, column(&Totals::kinetic_energy), column(&Totals::potential_energy));
  add_momenta(table, motion_units(result.units), column(&Totals::momentum), column(&Totals::angular_momentum));
  table.add("asleep", column(&Totals::asleep), "", "How many bodies are asleep");
  return as_stretch_of(samples_in(result.steps, result.record.energy_every), std::move(table));
}

FieldTable step_fields(const Result& result, const std::vector<StepReport>& steps) {
  constexpr const char* kTime = "Its time on the device. Just before a device ran out of memory, a few may be NaN";
  FieldTable table{"dynamics.Steps", "A row for each step."};
  table.add("ms", array_field(steps, &StepReport::ms), "ms", kTime).only_in(kObject);
  table.add("ms", array_field(steps, [](const StepReport& step) { return float(step.ms); }), "ms", kTime)
      .only_in(kArchive);
  table.add("pairs", array_field(steps, &StepReport::pairs), "", "Pairs whose bounding boxes overlap");
  table.add("contacts", array_field(steps, &StepReport::contacts), "", "Pairs that touch or are about to");
  return as_stretch_of(result.steps, std::move(table));
}

}  // namespace

FieldTable fields_of(const std::vector<BodyState>& states) {
  FieldTable table{"dynamics.States", "A row for each body."};
  add_motion(table, motion_units(LengthUnit::m), array_field(states, &BodyState::position),
             array_field(states, &BodyState::orientation), array_field(states, &BodyState::velocity),
             array_field(states, &BodyState::spin));
  table.add("asleep", array_field(states, &BodyState::is_asleep), "", "Whether it is asleep");
  return table;
}

FieldTable fields_of(const JointState& state) {
  FieldTable table{"dynamics.JointState", "A joint at the end of the last step."};
  table.add("coordinate", state.coordinate, "", "Its angle or its displacement");
  table.add("force", array_field(state.force), "N", "Force on its second body, along the world's axes");
  table.add("torque", array_field(state.torque), "N m", "Torque on that body about the anchor, along the world's axes");
  table.add("broken", state.is_broken, "", "Whether it has broken");
  return table;
}

FieldTable fields_of(const Totals& totals) {
  FieldTable table{"dynamics.Totals", "The totals of the dynamic bodies."};
  add_energies(table, totals.kinetic_energy, totals.potential_energy);
  add_momenta(table, motion_units(LengthUnit::m), array_field(totals.momentum), array_field(totals.angular_momentum));
  table.add("asleep", totals.asleep, "", "How many bodies are asleep");
  return table;
}

FieldTable history_fields(const Result& result, const History& history) {
  FieldTable table;
  table.add("trajectory", trajectory_fields(result, history), "", "The recorded frames");
  table.add("energy", energy_fields(result, history.energy), "", "The recorded sums of energy and momentum");
  table.add("each_step", step_fields(result, history.steps), "", "What each step did").named(kArchive, "steps");
  return table;
}

FieldTable fields_of(const Result& result, const History& history) {
  const MotionUnits units = motion_units(result.units);
  const auto body = [units](const NamedBody& named) { return named_body_fields(named, units); };
  FieldTable energy = energy_sum_fields(result.at_end);
  energy.add("at_start", energy_sum_fields(result.at_start), "", "The same at the start");

  FieldTable table = job_head("dynamics.Result", "The last state of a simulation, and what was recorded on the way.",
                              "simulate", result);
  add_units(table, result.units);
  table.add("steps", result.steps, "", "Steps that were taken");
  table.add("steps_planned", result.steps_planned, "", "Steps of the finished job");
  table.add("rate", result.rate, "1/s", "Steps in a second");
  table.add("time", result.time_of(result.steps), "s", "Simulated time");
  table.add("replayed_steps", result.replayed_steps, "",
            "Tries that overflowed a buffer, changed nothing and were made again");
  table.add("step_ms", step_time_fields(result.step_ms), "", "How long the steps took on the device");
  table.add("counts", count_fields(result), "", "How many bodies, contacts and joints there were at the end");
  table.add("energy", energy, "", "Energy of the dynamic bodies at the end").only_in(kSummary);
  add_momenta(table, units, array_field(result.at_end.momentum), array_field(result.at_end.angular_momentum));
  table.add(
           "states", [&result] { return fields_of(result.states); }, "", "The last state of every body, by its number")
      .only_in(kObject);
  table.add("bodies", map_field(result.bodies, body), "", "The last state of each named body");
  table.add("fills", map_field(result.fills, fill_fields), "", "The numbers of the bodies of each named fill");
  table.add("joints", map_field(result.joints, named_joint_fields), "", "The last state of each named joint");
  table.add(
           "", [&result] { return name_columns(result); }, "", "The named bodies and fills")
      .only_in(kArchive)
      .named(kArchive, "names");
  table.add("record", record_fields(result), "", "How much was recorded").only_in(kSummary);
  table.add("", history_fields(result, history), "", "").not_in(kSummary).named(kArchive, "");
  table.add("device_bytes", result.device_bytes, "bytes", "Memory that it took on the device");
  add_files(table, result.files);
  add_job_tail(table, result, result.step_ms.worst);
  return table;
}

}  // namespace fulgor::dynamics
