// How messages name an option: as a flag of the command, or as a keyword argument in Python.
#pragma once

#include <string>
#include <string_view>

#include "fulgor/text.hpp"

namespace fulgor {

/// `name` is that of the flag without its dashes. It gives "--slice-ms" or "slice_ms".
std::string option(std::string_view name);

/// "--slice-ms 5" or "slice_ms=5".
std::string option(std::string_view name, std::string_view value);

/// The place of what "KEY=VALUE" has set, in place of a file and a line.
std::string override_place(std::string_view assignment);
bool is_override_place(std::string_view place);

}  // namespace fulgor
