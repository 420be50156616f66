#include "io/stored/trim_cache.hpp"

#include <algorithm>
#include <vector>

namespace fulgor {

namespace fs = std::filesystem;

// Other processes may add and remove entries at any time, so every error is passed over.
void trim_cache(const fs::path& folder, std::string_view extension, std::uintmax_t most_bytes) {
  std::error_code error, ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator(); file.increment(error))
    if (file->path().string().ends_with(extension)) entries.emplace_back(fs::last_write_time(*file, ignored), *file);
  std::ranges::sort(entries, std::greater{});
  std::uintmax_t bytes = 0;
  for (const auto& [used, file] : entries) {
    const std::uintmax_t size = fs::file_size(file, error);
    bytes += error ? 0 : size;
    if (bytes > most_bytes) fs::remove(file, ignored);
  }
}

}  // namespace fulgor
