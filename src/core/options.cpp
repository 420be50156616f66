#include "core/options.hpp"

#include <algorithm>
#include <atomic>

#include "core/format.hpp"

namespace fulgor {
namespace {

std::atomic<bool> are_options_keywords = false;

}  // namespace

void name_options_as_keywords() { are_options_keywords = true; }

std::string option(std::string_view name) {
  if (!are_options_keywords) return formatted("--{}", name);
  std::string keyword(name == "set" ? "overrides" : name == "catalog" ? "catalogs" : name);
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

std::string option(std::string_view name, std::string_view value) {
  return formatted("{}{}{}", option(name), are_options_keywords ? '=' : ' ', value);
}

std::string override_place(std::string_view assignment) { return formatted("{} {}", option("set"), assignment); }

bool is_override_place(std::string_view place) { return place.starts_with(override_place("")); }

}  // namespace fulgor
