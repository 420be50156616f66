// Radiance jobs, and their results as the classes of fulgor.radiance.
#include "fulgor/radiance.hpp"

#include "fulgor/scene_document.hpp"
#include "jobs.hpp"
#include "parts.hpp"
#include "results.hpp"

namespace fulgor::python::of_radiance {
namespace {

using namespace radiance;
using Path = std::filesystem::path;

struct Solved {
  std::optional<Scene> scene;  ///< Unset if the job came from a folder.
  Result result;
};

nb::object solve_result(Solved outcome) {
  const auto solved = std::make_shared<const Solved>(std::move(outcome));
  const nb::dict more = summaries_of(solved->result);
  if (solved->scene)
    more["_save"] = nb::cpp_function([solved](const Path& folder) { save(*solved->scene, solved->result, folder); },
                                     nb::call_guard<nb::gil_scoped_release>());
  return object_of(fields_of(solved->result), solved, more);
}

void bind_solving(nb::module_& module) {
  module.def(
      "solve",
      [](Job& job, SceneDocument& document, const std::optional<Path>& folder) {
        return solve_result(job.run([&](const RunOptions& options) {
          auto scene = document.read<Scene>();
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
