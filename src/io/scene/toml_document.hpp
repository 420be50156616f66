// A parsed scene file with its overrides applied, for any solver.
#pragma once

#include <string>
#include <string_view>
#include <vector>

// NOLINTBEGIN(modernize-macro-to-enum): the parser reads it.
#define TOML_MAX_NESTED_VALUES 16
// NOLINTEND(modernize-macro-to-enum)
// On some damaged text the parser's debug assertions fire just before it would report the error.
#define TOML_ASSERT(expression) static_assert(true)
#include <toml++/toml.h>

namespace fulgor {

/// Each override is "KEY=VALUE". In KEY, an entry of a list goes by its name or by its number from 1.
/// Throws InputError.
toml::table parse_document(std::string_view text, const std::string& file, const std::vector<std::string>& overrides);

bool is_override(const toml::node& node);

/// "scene.toml:12", or the override that the node came from.
std::string place_of(const toml::node& node);
/// For a node that a program has made. A copy of a node has no place.
void set_place(toml::node& node, std::shared_ptr<const std::string> place);

}  // namespace fulgor
