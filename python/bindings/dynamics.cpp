// Simulations, and their results as the classes of fulgor.dynamics.
#include "fulgor/dynamics.hpp"

#include "fulgor/scene_document.hpp"
#include "jobs.hpp"
#include "parts.hpp"
#include "results.hpp"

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

nb::object simulation_result(Simulated outcome) {
  const auto simulated = std::make_shared<const Simulated>(std::move(outcome));
  const auto& [result, history] = *simulated;
  return object_of(fields_of(result, history), simulated, summaries_of(result));
}

void bind_simulating(nb::module_& module) {
  module.def(
      "simulate",
      [](Job& job, SceneDocument& document, const std::optional<Path>& folder) {
        return simulation_result(job.run([&](const RunOptions& options) {
          const auto scene = document.read<Scene>();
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
