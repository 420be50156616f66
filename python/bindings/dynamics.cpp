// Simulations, and their results as the classes of fulgor.dynamics.
#include "fulgor/dynamics.hpp"

#include "body_records.hpp"
#include "fulgor/scene_document.hpp"
#include "jobs.hpp"
#include "parts.hpp"

namespace fulgor::python::of_dynamics {
namespace {

using namespace dynamics;
using Path = std::filesystem::path;

struct Simulated {
  Result result;
  History history;

  HistorySink sink() {
    return [this](const History& more) { history.append(more); };
  }
};

nb::object trajectory(const std::shared_ptr<const Simulated>& simulated) {
  const Result& result = simulated->result;
  const History& history = simulated->history;
  const Viewer view(simulated);
  const auto frames = [&]<std::size_t kNumbers>(const std::vector<std::array<float, kNumbers>>& rows) {
    return view(reinterpret_cast<const float*>(rows.data()),
                {history.frames.size(), result.record.bodies.size(), kNumbers});
  };
  Record record;
  record("body", array_of(result.record.bodies))("step", array_of(history.frames));
  record("time", array_of(history.frames, [&](std::uint64_t step) { return result.time_of(step); }));
  record("position", frames(history.positions))("orientation", frames(history.orientations));
  return record("velocity", frames(history.velocities))("spin", frames(history.spins)).as(kModule, "Trajectory");
}

nb::object energy(const Result& result, const std::vector<EnergySample>& sums) {
  const auto column = [&](auto field) {
    return array_of(sums, [&](const EnergySample& sum) { return sum.totals.*field; });
  };
  Record record;
  record("time", array_of(sums, [&](const EnergySample& sum) { return result.time_of(sum.step); }));
  record("kinetic", column(&Totals::kinetic_energy))("potential", column(&Totals::potential_energy));
  record("momentum", column(&Totals::momentum))("angular_momentum", column(&Totals::angular_momentum));
  return record("asleep", column(&Totals::asleep)).as(kModule, "Energy");
}

nb::object named_body(const NamedBody& body) {
  Record record;
  record("index", body.index)("position", array_of(body.position))("orientation", array_of(body.orientation));
  record("velocity", array_of(body.velocity))("spin", array_of(body.spin));
  return record("asleep", body.is_asleep).as(kModule, "BodyState");
}

nb::object simulation_result(Simulated outcome) {
  const auto simulated = std::make_shared<const Simulated>(std::move(outcome));
  const auto& [result, history] = *simulated;
  const auto rows = [](BodyRange range) { return nb::slice(range.first, range.first + range.count); };
  Record record = job_record(result, summary_text(result), summary_json(result));
  record("units", unit_word(result.units))("steps", result.steps)("steps_planned", result.steps_planned);
  record("replayed_steps", result.replayed_steps)("time", result.time_of(result.steps));
  record("states", body_states(result.states))("bodies", dict_of(result.bodies, named_body));
  record("fills", dict_of(result.fills, rows))("joints", dict_of(result.joints, joint_state));
  record("trajectory", trajectory(simulated))("energy", energy(result, history.energy));
  return record("each_step", step_reports(history.steps)).as(kModule, "Result");
}

void bind_simulating(nb::module_& module) {
  module.def(
      "simulate",
      [](Job& job, SceneDocument& document, const std::optional<Path>& folder) {
        return simulation_result(job.run([&](const RunOptions& options) {
          const Scene scene = document.read<Scene>();
          Simulated simulated;
          simulated.result = folder ? simulate_into(*folder, scene, options, {}, simulated.sink())
                                    : simulate(scene, options, simulated.sink());
          return simulated;
        }));
      },
      nb::arg(), nb::arg(), nb::arg().none());
  module.def("resume_simulation", [](Job& job, const Path& folder, const std::vector<std::string>& overrides) {
    return simulation_result(job.run([&](const RunOptions& options) {
      Simulated simulated;
      simulated.result = resume(folder, options, overrides, {}, simulated.sink());
      return simulated;
    }));
  });
}

}  // namespace
}  // namespace fulgor::python::of_dynamics

void fulgor::python::bind_dynamics(nb::module_& module) { of_dynamics::bind_simulating(module); }
