#include "job/scheduler/job_spec.hpp"

#include "io/stored/stored_data.hpp"
#include "job/scheduler/packing.hpp"

namespace fulgor {

JobSpec unpacked_job_spec(const std::string& packed) {
  Unpacker reader(packed);
  const auto text = [&] { return reader.list<std::string>(); };
  JobSpec spec{text(), text(), text(), text()};
  const std::filesystem::path data = spec.file.parent_path() / kSceneDataFolder;
  if (std::error_code missing; reader.next<bool>() && !std::filesystem::exists(data, missing))
    throw InputError(data.string(), "the scene's data is not there for this rank",
                     "Give -o a folder on a file system that all nodes share");
  return spec;
}

std::string JobSpec::packed() const {
  std::string bytes;
  for (const std::string& text : {command, scene, std::filesystem::absolute(file).string(), extras})
    pack_list(bytes, text);
  pack(bytes, scene.find(std::string(kSceneDataFolder) + "/") != std::string::npos &&
                  std::filesystem::exists(file.parent_path() / kSceneDataFolder));
  return bytes;
}

}  // namespace fulgor
