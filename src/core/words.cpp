#include "core/words.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <set>
#include <utility>

#include "core/format.hpp"

namespace fulgor {
namespace {

constexpr std::size_t kLongestShown = 80;

/// The fewest insertions, deletions, changes and swaps of neighbouring letters that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1), last(row.size()), before_last(row.size());
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j < row.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string upper_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), [](unsigned char c) { return char(std::toupper(c)); });
  return result;
}

std::string listed(const std::vector<std::string>& words, std::size_t most) {
  std::string list;
  for (std::size_t i = 0; i < std::min(words.size(), most); ++i) list += (i == 0 ? "" : ", ") + words[i];
  return words.size() > most ? formatted("{} and {} more", list, words.size() - most) : list;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '-' || c == '_';
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? formatted("\\u{:04x}", int(c)) : std::string(1, c);
  }
  return quoted + '"';
}

std::string toml_key(std::string_view name) {
  const auto is_bare = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '-' || c == '_'); };
  return !name.empty() && std::ranges::all_of(name, is_bare) ? std::string(name) : toml_string(name);
}

void remove_repeats(std::vector<std::string>& lines) {
  std::set<std::string> seen;
  std::erase_if(lines, [&](const std::string& line) { return !seen.insert(line).second; });
}

bool is_misspelt(std::string_view typed, std::string_view word) {
  return edit_distance(upper_case(typed.substr(0, kLongestShown)), upper_case(word)) <= 2;
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  if (known.empty()) return "Remove it";
  const std::string typed = upper_case(word.substr(0, kLongestShown));
  const auto distance = [&](const std::string& other) { return edit_distance(typed, upper_case(other)); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= (typed.size() + 1) / 2) return formatted("Did you mean {}?", in_quotes(nearest));
  return "Use one of: " + listed(known);
}

std::string located(const std::string& place, const std::string& text) {
  return place.empty() ? text : place + ": " + text;
}

std::string in_quotes(std::string_view text) {
  std::string shown(text.substr(0, kLongestShown));
  std::ranges::replace_if(shown, [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
  return formatted("\"{}{}\"", shown, text.size() > kLongestShown ? "..." : "");
}

}  // namespace fulgor
