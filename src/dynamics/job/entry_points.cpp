// The public entry points of fulgor/dynamics.hpp.
#include "fulgor/dynamics.hpp"

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "dynamics/io/scene_file.hpp"
#include "dynamics/io/urdf_robot.hpp"
#include "dynamics/job/folder.hpp"
#include "dynamics/scene/world.hpp"
#include "io/text/text_file.hpp"
#include "job/written_scene.hpp"

namespace fulgor::dynamics {
namespace {

Result saved_with_animation(FolderJob job, const Animations& animations, const HistorySink& sink) {
  return saved(job.result, [&] {
    job.save();
    if (animations.gltf) job.save_gltf(*animations.gltf);
    if (sink) job.replay(sink);
  });
}

}  // namespace

void History::append(const History& next) {
  const auto append_each = [&](auto... lists) {
    ((this->*lists).insert((this->*lists).end(), (next.*lists).begin(), (next.*lists).end()), ...);
  };
  append_each(&History::steps, &History::energy, &History::frames, &History::positions, &History::orientations,
              &History::velocities, &History::spins);
}

Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return parse_scene(read_bytes(file, ""), file, overrides);
}

void save_scene(const Scene& scene, const std::filesystem::path& file) {
  const WrittenScene written = written_scene(scene);
  write_scene_with_data(file, written.text, written.data);
}

void add_model(Scene& scene, const SceneModel& model) {
  add_robot(scene, model, read_urdf(model.file, model.origin.of("file"), model.packages));
}

Result simulate(const Scene& scene, const RunOptions& options, const HistorySink& sink) {
  const Stopwatch total;
  refuse_shard(options);
  const Model model = make_model(scene);
  return run_without_folder(total, options, one_device(), [&](const Session& session) {
    JobState state{{.diagnostics = Diagnostics::of(scene)}};
    World world = make_world(scene, model, session.device, state.diagnostics);
    const auto spill = [&] {
      if (sink) sink(state.pending);
      state.pending = {};
    };
    Result result = run_job(model, world, state, *session.device, options, {.spill = spill, .keep = spill});
    if (sink) sink(state.closing);
    return result;
  });
}

Result simulate_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options,
                     const Animations& animations, const HistorySink& sink) {
  return saved_with_animation(start_job(folder, scene, options, {}, animations), animations, sink);
}

Result resume(const std::filesystem::path& folder, const RunOptions& options, const std::vector<std::string>& overrides,
              const Animations& animations, const HistorySink& sink) {
  return saved_with_animation(resume_job(folder, options, overrides, animations), animations, sink);
}

Result resume(const std::filesystem::path& folder, const RunOptions& options, std::optional<double> duration) {
  std::vector<std::string> overrides;
  if (duration) overrides.push_back(formatted("world.duration={:.16e}", *duration));
  return resume(folder, options, overrides, {});
}

}  // namespace fulgor::dynamics
