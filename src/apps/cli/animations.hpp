// The flags of a simulation's video and glTF file, and the lines that tell of those.
#pragma once

#include "apps/cli/commands.hpp"
#include "fulgor/dynamics/result.hpp"

namespace fulgor::cli {

dynamics::Animations animations_of(const Arguments& arguments);

void tell_of_animations(const dynamics::Result& result, const std::filesystem::path& folder,
                        const Arguments& arguments);

}  // namespace fulgor::cli
