#include "core/format.hpp"

namespace fulgor {

std::string formatted_with(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

}  // namespace fulgor
