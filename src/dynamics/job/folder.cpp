#include "dynamics/job/folder.hpp"

#include <utility>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/stopwatch.hpp"
#include "core/words.hpp"
#include "dynamics/io/last_poses.hpp"
#include "dynamics/io/results/report.hpp"
#include "dynamics/io/scene_file.hpp"
#include "dynamics/scene/world.hpp"
#include "io/stored/poses_file.hpp"
#include "io/stored/staged_files.hpp"
#include "io/text/text_file.hpp"

namespace fulgor::dynamics {
namespace {

namespace fs = std::filesystem;

fs::path history_part(const fs::path& folder, std::uint64_t number) {
  return checkpoint_parts_in(folder) / formatted("{}.history.zst", number);
}

std::string finished_steps(const JobState& state) { return formatted("{} finished steps", state.steps); }

/// Unlike a checkpoint, its failure ends the job, since the frames could only be lost, or fill the memory.
void spill_history(FolderJob& job) {
  JobState& state = job.state;
  if (state.pending.steps.empty() && state.pending.frames.empty()) return;
  job.folder.write_part(history_part("", state.parts).filename().string(),
                        [&](const fs::path& to) { write_history(state.pending, to); });
  state.parts += 1;
  state.pending = {};
}

/// `world` is made before the first checkpoint.
Checkpointing checkpointing_of(FolderJob& job, const std::optional<World>& world) {
  const auto write = [&] {
    spill_history(job);
    const std::vector<std::byte> snapshot = job.state.has_begun ? world.value().snapshot() : std::vector<std::byte>();
    job.folder.write_checkpoint(finished_steps(job.state),
                                [&](const fs::path& to) { write_checkpoint(job.state, snapshot, to); });
  };
  return {.progress = [&] { return finished_steps(job.state); }, .write = write};
}

std::vector<ShownBodies> shown_bodies(const Scene& scene, const Model& model) {
  std::vector<ShownBodies> shown;
  std::uint32_t first = 0;
  const auto add = [&](const SceneBody& entry, std::int64_t count) {
    shown.push_back({entry.name, {}, {first, std::uint32_t(count)}, entry.motion});
    for (const Part& part : entry.parts) shown.back().parts.push_back(in_metres(part, model.metres));
    first += count;
  };
  for (const SceneBody& body : scene.bodies) add(body, 1);
  for (const Fill& fill : scene.fills) add(fill, fill.count[0] * fill.count[1] * fill.count[2]);
  return shown;
}

/// The first step that no earlier run of the job has seen.
std::uint64_t first_new_step(const JobState& state) { return state.has_begun ? state.steps + 1 : 0; }

void plan_animations(const Animations& animations, const Scene& scene, const Model& model, FolderJob& job) {
  const std::vector<fs::path> inputs(job.state.inputs.begin(), job.state.inputs.end());
  if (animations.video) {
    Video::check(*animations.video, model, first_new_step(job.state));
    check_not_an_input(animations.video->format.file, "--video", inputs);
  }
  if (const auto& file = animations.gltf) {
    if (std::error_code error; upper_case(file->extension().string()) != ".GLB" || fs::is_directory(*file, error))
      throw InputError("", formatted("--gltf is {}", in_quotes(file->string())), "Give a file that ends in .glb");
    check_fits_gltf(model.record, model.steps);
    check_writable(file->parent_path());
    check_not_an_input(*file, "--gltf", inputs);
  }
  if (animations.video || animations.gltf) job.shown = shown_bodies(scene, model);
  job.gravity = model.settings.gravity;
}

Camera camera_of(const VideoOptions& options, const Model& model, const FolderJob& job, World& at_start) {
  return camera_for(options.camera, options.format.width, options.format.height, model, job.shown, at_start);
}

/// The job must hold its folder, or it could spoil the video of one that runs there with the same command.
std::unique_ptr<Video> open_video(const VideoOptions& options, const Model& model, const FolderJob& job,
                                  const Camera& camera) {
  return std::make_unique<Video>(options, model, camera, first_new_step(job.state));
}

Result step_in_folder(const Model& model, World& world, FolderJob& job, const Session& session, Video* video) {
  JobHooks hooks{.spill = [&] { spill_history(job); }, .keep = session.keep};
  if (video != nullptr) hooks.watch = [&] { return video->draw(world); };
  try {
    Result result = run_job(model, world, job.state, *session.device, session.options, hooks);
    if (video != nullptr) result.video = video->finish();
    return result;
  } catch (const DeviceError&) {
    if (video != nullptr) video->finish();
    throw;
  }
}

void refuse_all_but_duration(const std::vector<std::string>& overrides) {
  for (const std::string_view assignment : overrides)
    if (trimmed(assignment.substr(0, assignment.find('='))) != "world.duration")
      throw InputError(override_place(assignment), "that would change a scene of which some has run",
                       "Run the scene anew. Only world.duration can be changed here");
}

/// Damage must show now, and not when the result is saved after hours.
void check_parts_fit(const FolderJob& job, const Model& model, const World& world) {
  const std::uint64_t steps = job.state.steps;
  std::uint64_t reports = 0, sums = 0, frames = 0, rows = 0;
  job.replay([&](const History& part) {
    reports += part.steps.size();
    sums += part.energy.size();
    frames += part.frames.size();
    rows += part.positions.size();
  });
  const auto due = [&](std::uint64_t every) { return job.state.has_begun ? steps / every + 1 : 0; };
  if (world.steps() != steps || world.usage().bodies != model.counts.all() || reports != steps ||
      sums != due(model.record.energy_every) || frames != due(model.record.every) ||
      rows != frames * model.record.bodies.size())
    throw InputError(checkpoint_in(job.folder.path()).string(), "the checkpoint does not fit its scene or its parts",
                     "Copy the whole folder again, or run the scene anew");
}

}  // namespace

void FolderJob::replay(const HistorySink& sink) const {
  for (std::uint64_t number = 0; number < state.parts; ++number)
    sink(read_history(history_part(folder.path(), number)));
  sink(state.pending);
  sink(state.closing);
}

void FolderJob::save() {
  const PlannedFile poses{std::string(kLastPosesFile), [&](const fs::path& to) { write_last_poses(result, to); }};
  write_result_folder(result, [this](const HistorySink& sink) { replay(sink); }, state.scene, poses, folder.path());
}

void FolderJob::save_gltf(const fs::path& file) const {
  StagedFiles files(file.parent_path());
  files.add(file.filename().string(), [&](const fs::path& to) {
    write_gltf(result, [this](const HistorySink& sink) { replay(sink); }, shown, gravity, to);
  });
  files.commit();
}

FolderJob start_job(const fs::path& folder, const Scene& scene, const RunOptions& options, OpenDevice open,
                    const Animations& animations) {
  const Stopwatch total;
  refuse_shard(options);
  const Model model = make_model(scene);
  FolderJob job{{JobFolder(folder), {{.diagnostics = Diagnostics::of(scene)}}}};
  for (const fs::path& input : scene.inputs) job.state.inputs.push_back(fs::absolute(input).string());
  plan_animations(animations, scene, model, job);
  WrittenScene written = written_scene(resolved(scene, model));
  job.state.scene = std::move(written.text);
  std::optional<World> world;
  Checkpointing checkpointing = checkpointing_of(job, world);
  checkpointing.new_job = [&] { return NewJob{{}, scene.inputs, std::move(written.data)}; };
  run_in_folder(job, checkpointing, total, options, one_device(std::move(open)), [&](const Session& session) {
    world = make_world(scene, model, session.device, job.state.diagnostics);
    const Camera camera = animations.video ? camera_of(*animations.video, model, job, *world) : Camera{};
    job.folder.lock();
    const auto video = animations.video ? open_video(*animations.video, model, job, camera) : nullptr;
    session.keep();
    return step_in_folder(model, *world, job, session, video.get());
  });
  return job;
}

FolderJob resume_job(const fs::path& folder, const RunOptions& options, const std::vector<std::string>& overrides,
                     const Animations& animations) {
  const Stopwatch total;
  refuse_shard(options);
  refuse_all_but_duration(overrides);
  std::vector<std::byte> snapshot;
  const Checkpoint checkpoint = read_checkpoint(checkpoint_in(folder), snapshot);
  FolderJob job{{JobFolder(folder), {checkpoint}}};
  job.state.has_begun = !snapshot.empty();
  const Scene scene = parse_scene(job.state.scene, checkpoint_in(folder), overrides);
  const Model model = make_model(scene);
  if (model.steps < job.state.steps)
    throw InputError(scene.world.origin.of("duration"),
                     formatted("duration is {}, and the job has reached {:.9g} s", model.duration,
                               double(job.state.steps) / model.settings.rate),
                     "Give a longer one, or run the scene anew");
  job.state.scene = written_scene(scene).text;
  plan_animations(animations, scene, model, job);
  std::optional<World> world;
  run_in_folder(job, checkpointing_of(job, world), total, options, one_device(), [&](const Session& session) {
    Diagnostics known;
    std::unique_ptr<Video> video;
    if (animations.video) {  // The camera goes by the first state, so that it is that of the earlier video.
      World at_start = make_world(scene, model, session.device, known);
      video = open_video(*animations.video, model, job, camera_of(*animations.video, model, job, at_start));
    }
    world = job.state.has_begun ? World::restore(session.device, std::exchange(snapshot, {}))
                                : make_world(scene, model, session.device, known);
    check_parts_fit(job, model, *world);
    job.state.finished = job.state.has_begun && job.state.steps == model.steps;
    if (!overrides.empty()) session.keep();  // An early kill must not lose the new duration.
    return step_in_folder(model, *world, job, session, video.get());
  });
  return job;
}

}  // namespace fulgor::dynamics
