#include "fulgor/error.hpp"

#include "core/format.hpp"

namespace fulgor {

const std::string& Origin::of(std::string_view key) const {
  const auto found = keys.find(key);
  return found == keys.end() ? place : found->second;
}

InputError::InputError(std::string_view place, std::string_view problem, std::string_view cure)
    : std::runtime_error(
          formatted("{}{}{}. {}{}", place, place.empty() ? "" : ": ", problem, cure, cure.ends_with('?') ? "" : ".")) {}

}  // namespace fulgor
