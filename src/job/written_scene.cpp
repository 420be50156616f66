#include "job/written_scene.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "io/stored/staged_files.hpp"
#include "io/text/text_file.hpp"
#include "job/job_folder.hpp"

namespace fulgor {
namespace {

std::string with_checksum(std::string_view text) {
  return formatted("# Written by fulgor, which replaces it only while it is unedited: {}\n{}", Hash().add(text).hex(),
                   text);
}

void check_unedited(const std::filesystem::path& file) {
  if (std::error_code missing; !std::filesystem::exists(file, missing)) return;
  const std::string text = read_bytes(file, "--write-scene");
  if (text.empty() || text == with_checksum(std::string_view(text).substr(text.find('\n') + 1))) return;
  throw InputError(file.string(), "--write-scene would replace this file, which is not as fulgor wrote it",
                   "Give another name, or delete the file");
}

}  // namespace

void write_scene_with_data(const std::filesystem::path& file, const std::string& text, const SceneData& data) {
  keep_scene_data(data, file.parent_path());
  write_atomically(file, text);
}

void check_scene_file(const std::filesystem::path& file, const std::vector<std::filesystem::path>& inputs) {
  check_writable(file.parent_path());
  check_not_an_input(file, "--write-scene", inputs);
  check_unedited(file);
}

void write_scene_file(const std::filesystem::path& file, const std::string& text, const SceneData& data) {
  check_unedited(file);  // The job may have taken hours.
  write_scene_with_data(file, with_checksum(text), data);
}

}  // namespace fulgor
