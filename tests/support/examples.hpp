#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/system.hpp"

namespace fulgor {

inline std::filesystem::path program_folder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }

/// The checkout or the bundle that the running program is in.
inline std::filesystem::path project_folder() {
  std::filesystem::path folder = program_folder();
  while (!std::filesystem::exists(folder / "examples") && folder.has_relative_path()) folder = folder.parent_path();
  return folder;
}

inline std::filesystem::path example(std::string_view name) { return project_folder() / "examples" / name; }

/// Under FULGOR_DATA, or else ../shared/data beside the project.
inline std::filesystem::path data_file(const std::string& name) {
  return std::filesystem::path(system::environment("FULGOR_DATA").value_or(project_folder() / "../shared/data")) / name;
}

inline std::filesystem::path stored_lens(const std::string& name) {
  return data_file("optics/lenses/" + name + ".zmx");
}

}  // namespace fulgor
