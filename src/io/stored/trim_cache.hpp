// The size cap of the caches of kernels and of meshes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace fulgor {

/// Past `most_bytes` of files that end in `extension`, removes those that were used longest ago. It never fails.
void trim_cache(const std::filesystem::path& folder, std::string_view extension, std::uintmax_t most_bytes);

}  // namespace fulgor
