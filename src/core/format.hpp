// std::format, with its formatting code compiled once and not in every source file.
#pragma once

#include <format>
#include <string>
#include <string_view>

namespace fulgor {

std::string formatted_with(std::string_view pattern, std::format_args arguments);

/// Takes the same arguments as std::format.
template <class... Arguments>
std::string formatted(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return formatted_with(pattern.get(), std::make_format_args(arguments...));
}

}  // namespace fulgor
