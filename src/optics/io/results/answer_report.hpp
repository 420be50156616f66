// The answers of `explain` and `backward`: for people, for scripts and for keeping.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/optics/questions.hpp"

namespace fulgor::optics {

std::string explanation_text(const Explanation& explanation);
std::string explanation_json(const Explanation& explanation);

/// explanation.json, the pictures of the region's light and of one path, and `page` as report.html. Throws InputError.
void write_explanation(const Explanation& explanation, const std::string& page, const std::filesystem::path& folder);

std::string surroundings_text(const Surroundings& surroundings);
std::string surroundings_json(const Surroundings& surroundings);

}  // namespace fulgor::optics
