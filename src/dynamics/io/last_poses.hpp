#pragma once

#include <filesystem>

#include "fulgor/dynamics/result.hpp"

namespace fulgor::dynamics {

/// The poses of every body, with the names of bodies and fills, as a .poses.zst file. Throws std::runtime_error.
void write_last_poses(const Result& result, const std::filesystem::path& file);

}  // namespace fulgor::dynamics
