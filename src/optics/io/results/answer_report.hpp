// The answers of `explain` and `backward`: for people, for scripts and for keeping.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/optics.hpp"

namespace fulgor::optics {

/// explanation.json, the pictures of the region's light and of one path, and `page` as report.html. Throws InputError.
void write_explanation(const Explanation& explanation, const std::string& page, const std::filesystem::path& folder);

}  // namespace fulgor::optics
