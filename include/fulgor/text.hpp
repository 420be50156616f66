// For a front end, such as the command or the Python module: reading and quoting what users type, as fulgor does.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fulgor {

/// Unset unless all of `text` is one number.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

/// `text` in quotes, shortened and without control characters, for a message.
std::string in_quotes(std::string_view text);

/// A cure for an unknown word: the nearest known one if any is near, or else the list of them.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

/// One line in the layout of `summary_text`.
std::string summary_line(std::string_view label, std::string_view text);

/// From here on, all messages of this process name an option as a keyword (slice_ms) and not as a flag (--slice-ms).
void name_options_as_keywords();

}  // namespace fulgor
