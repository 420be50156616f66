// Comparing and listing the words that users type.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fulgor/text.hpp"

namespace fulgor {

std::string upper_case(std::string_view text);

/// "a, b, c", with at most `most` words and then a count of the rest.
std::string listed(const std::vector<std::string>& words, std::size_t most = 24);

/// `text` as one word that a POSIX shell leaves as it is.
std::string shell_word(std::string_view text);

/// A TOML string that holds `text` as it is; and a key, which has quotes only if it needs them.
std::string toml_string(std::string_view text);
std::string toml_key(std::string_view name);

/// Keeps the first of each, in order.
void remove_repeats(std::vector<std::string>& lines);

/// Whether `typed` is `word` but for letter case and two slips.
bool is_misspelt(std::string_view typed, std::string_view word);

/// A warning: "PLACE: TEXT", or the text alone if there is no place.
std::string located(const std::string& place, const std::string& text);

}  // namespace fulgor
