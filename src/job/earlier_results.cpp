#include "job/earlier_results.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/system.hpp"
#include "io/results/saved_result.hpp"
#include "io/stored/poses_file.hpp"
#include "job/job_folder.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(path, missing));
}

/// The result in one folder, and those that belong to it in subfolders: its explanation, or the steps of a sweep.
struct StoredJob {
  explicit StoredJob(fs::path at) : folder(std::move(at)) {
    const std::optional<SavedResult> saved = saved_result_in(folder);
    const bool has_checkpoint = is_there(checkpoint_in(folder));
    if (saved) files = saved->files;
    if (has_checkpoint) {
      files.insert({checkpoint_in("").string(), kSummaryFile, kArchiveFile, kPageFile});
      try {
        head = peek_checkpoint(checkpoint_in(folder));
      } catch (const InputError&) {
        head.reset();  // It cannot be resumed, but is kept with its result.
      }
    }
    std::erase_if(files, [&](const std::string& file) { return !is_there(folder / file); });
    std::error_code missing;
    for (const fs::path& entry : fs::directory_iterator(folder, missing)) {
      const std::string name = entry.filename().string();
      const bool is_step = saved && saved->command == "sweep" && name.starts_with("step-");
      if (!is_step && (name != kExplanationFolder || files.empty() || !is_there(entry / kExplanationFile))) continue;
      if (StoredJob part(entry); !part.files.empty()) parts.push_back(std::move(part));
    }
  }

  [[nodiscard]] bool is_unfinished() const { return head && head->holds_work && !head->finished; }
  [[nodiscard]] bool is_shard() const { return head && head->holds_work && head->shard.count > 1; }
  [[nodiscard]] bool is_worth_keeping() const { return head && files.size() == 1 ? head->holds_work : !files.empty(); }

  fs::path folder;
  std::set<std::string> files;
  std::optional<CheckpointHead> head;
  std::vector<StoredJob> parts;
};

class Mover {
 public:
  Mover(fs::path folder, const std::vector<fs::path>& inputs, Diagnostics& diagnostics)
      : folder_(std::move(folder)), diagnostics_(diagnostics) {
    std::error_code missing;
    for (const fs::path& input : inputs)  // A result folder is named for the poses in it.
      inputs_.insert(fs::weakly_canonical(fs::is_directory(input, missing) ? input / kLastPosesFile : input, missing));
  }

  void set_aside(Shard coming) {
    const StoredJob earlier(folder_);
    if (!earlier.is_worth_keeping()) {
      remove_files(earlier);
    } else if (earlier.is_unfinished() || (earlier.is_shard() && earlier.head->shard.count == coming.count &&
                                           earlier.head->shard.index != coming.index)) {
      keep_for_good(earlier);
    } else {
      if (const auto lock = system::lock_folder(folder_ / "previous")) discard(StoredJob(folder_ / "previous"));
      const fs::path to = move_to_free_folder(earlier, "previous");
      diagnostics_.note("", formatted("The folder's earlier result was moved to {}.", to.string()));
    }
  }

 private:
  [[nodiscard]] bool is_input(const fs::path& file) const {
    std::error_code missing;
    return inputs_.contains(fs::weakly_canonical(file, missing));
  }

  void keep_for_good(const StoredJob& job) {
    const auto [index, count] = job.head->shard;
    if (job.is_unfinished()) {
      const fs::path to = move_to_free_folder(job, "unfinished");
      diagnostics_.warn("", "The folder held an unfinished job, which was set aside.",
                        "To finish it: " + resume_command(to));
    } else {
      const fs::path to = move_to_free_folder(job, formatted("shard-{}-of-{}", index, count));
      diagnostics_.note("", formatted("The folder held shard {}/{}. Merge that from {}.", index, count, to.string()));
    }
  }

  void discard(const StoredJob& job) {
    if (job.is_unfinished() || job.is_shard()) {
      keep_for_good(job);
      return;
    }
    if (job.files.empty()) return;
    for (const StoredJob& part : job.parts) discard(part);
    remove_files(job);
    std::error_code not_empty;
    for (const fs::path& file : scene_data_of(job))
      if (!is_input(file)) fs::remove(file);
    fs::remove(job.folder / kSceneDataFolder, not_empty);
    fs::remove(job.folder, not_empty);
  }

  void remove_files(const StoredJob& job) const {
    for (const std::string& file : job.files)
      if (!is_input(job.folder / file)) fs::remove(job.folder / file);
    fs::remove_all(checkpoint_parts_in(job.folder));
  }

  /// Those files that its scene names; or all, if the scene is not at hand.
  static std::vector<fs::path> scene_data_of(const StoredJob& job) {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const fs::path& file : fs::directory_iterator(job.folder / kSceneDataFolder, missing))
      if (file.extension() == ".zst" &&
          (!job.head || job.head->scene.find(file.filename().string()) != std::string::npos))
        files.push_back(file);
    return files;
  }

  static bool fits_in(const StoredJob& job, const fs::path& to) {
    if (is_there(to) && (!fs::is_directory(to) || !StoredJob(to).files.empty())) return false;
    return std::ranges::none_of(job.files, [&](const std::string& file) { return is_there(to / file); }) &&
           std::ranges::all_of(job.parts,
                               [&](const StoredJob& part) { return fits_in(part, to / part.folder.filename()); });
  }

  fs::path move_to_free_folder(const StoredJob& job, const std::string& name) {
    fs::path to = folder_ / name;
    for (int number = 2; !fits_in(job, to); ++number) to = folder_ / formatted("{}-{}", name, number);
    move(job, to);
    return to;
  }

  /// The scene's data is copied, since the coming job or a written scene may name it too.
  void move(const StoredJob& job, const fs::path& to) {
    fs::create_directories(to);
    for (const fs::path& file : scene_data_of(job)) {
      fs::create_directories(to / kSceneDataFolder);
      fs::copy_file(file, to / kSceneDataFolder / file.filename(), fs::copy_options::overwrite_existing);
    }
    for (const StoredJob& part : job.parts) move(part, to / part.folder.filename());
    if (is_there(checkpoint_parts_in(job.folder))) fs::rename(checkpoint_parts_in(job.folder), checkpoint_parts_in(to));
    for (const std::string& file : job.files) {
      if (is_input(job.folder / file))
        fs::copy_file(job.folder / file, to / file);
      else
        fs::rename(job.folder / file, to / file);
    }
    std::error_code not_empty;
    if (job.folder != folder_) fs::remove(job.folder, not_empty);
  }

  fs::path folder_;
  std::set<fs::path> inputs_;
  Diagnostics& diagnostics_;
};

}  // namespace

void check_no_file_is_in_the_way(const fs::path& folder) {
  const StoredJob job(folder);
  for (const char* name : {kSummaryFile, kArchiveFile, kPageFile})
    if (!job.files.contains(name) && is_there(folder / name))
      throw InputError((folder / name).string(), "this file is not part of a result of fulgor, and would be replaced",
                       "Move it, or choose another folder");
}

void set_aside_earlier(const fs::path& folder, Shard coming, const std::vector<fs::path>& inputs,
                       Diagnostics& diagnostics) try {
  Mover(folder.empty() ? "." : folder, inputs, diagnostics).set_aside(coming);
} catch (const fs::filesystem_error& error) {
  throw InputError(error.path1().string(),
                   formatted("cannot move the earlier result aside ({})", error.code().message()),
                   "Free some space or get the right to write, or choose another folder");
}

}  // namespace fulgor
