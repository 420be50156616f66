#include "io/scene/toml_document.hpp"

#include <algorithm>
#include <ranges>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"

namespace fulgor {
namespace {

constexpr int kMaxKeyParts = 256;

/// The parser limits the nesting of values but not that of dotted keys, over which it recurses.
/// A key lies within one line. Only a comma outside quotes shows that the dots before it were those of a list.
void refuse_endless_keys(std::string_view text, const std::string& file) {
  int line = 1;
  int parts = 0;
  char quote = 0;
  char last = 0;
  for (const char c : text) {
    if (c == '\n') line += 1, parts = 0, quote = 0;
    if (c == quote && (c != '"' || last != '\\'))
      quote = 0;
    else if (quote == 0 && (c == '"' || c == '\''))
      quote = c;
    if (c == ',' && quote == 0) parts = 0;
    if (c == '.' && last != '.' && ++parts > kMaxKeyParts)
      throw InputError(formatted("{}:{}", file, line), formatted("a key has over {} parts", kMaxKeyParts),
                       "Check that it is a scene file");
    last = last == '\\' && c == '\\' ? ' ' : c;
  }
}

/// The usual causes of a line that is not TOML.
std::string_view advice_on(std::string_view text, std::size_t line_number, const std::string& file) {
  if (!upper_case(file).ends_with(".TOML")) return "A scene is a .toml file. Save a Zemax lens as .zmx";
  if (text.find('\0') != std::string_view::npos) return "Save the file as UTF-8, not as UTF-16";
  for (; line_number > 1; --line_number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.find('\\') != std::string_view::npos)
    return "Write a path with / in place of \\, or put it in single quotes";
  if (std::ranges::any_of(line, [](unsigned char c) { return c > 127; }))
    return "Use straight quotes and plain spaces, and save the file as UTF-8";
  return "Put names in quotes, write numbers with decimal points and a leading digit, as in 0.5, and check that the "
         "file is whole";
}

/// Names may have spaces, and letters that TOML takes only in quotes.
std::string with_parts_quoted(const std::string& key) {
  if (key.find_first_of("\"'") != std::string::npos) return key;
  // A face's name may have dots too. In face.OBJECT.FACE.KEY it is as a result prints it.
  constexpr std::string_view kFace = "face.";
  const std::size_t object_end = key.find('.', kFace.size()), face_end = key.rfind('.');
  for (const char* last : {".children", ".aim", ".min_power", ".finish"})
    if (key.starts_with(kFace) && key.ends_with(last) && object_end < face_end)
      return formatted("face.{}.{}{}", toml_key(key.substr(kFace.size(), object_end - kFace.size())),
                       toml_key(key.substr(object_end + 1, face_end - object_end - 1)), last);
  std::string quoted;
  for (const auto piece : key | std::views::split('.')) {
    std::string_view part(piece.begin(), piece.end());
    part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
    if (part.empty()) return key;
    quoted += (quoted.empty() ? "" : ".") + toml_key(part.substr(0, part.find_last_not_of(' ') + 1));
  }
  return quoted;
}

/// A value that is no TOML is a word whose quotes the shell has taken.
toml::table parse_override(const std::string& assignment) {
  const std::string place = override_place(assignment);
  refuse_endless_keys(assignment, place);
  const std::size_t equals = assignment.find('=');
  if (equals != std::string::npos) {
    const std::string key = with_parts_quoted(assignment.substr(0, equals));
    const std::string value = assignment.substr(equals + 1);
    for (const std::string& text : {value, toml_string(value)}) {
      try {
        if (toml::table parsed = toml::parse(key + "=" + text, std::string(place)); parsed.size() == 1) return parsed;
      } catch (const toml::parse_error&) {
        if (value.starts_with('[') || value.starts_with('{')) break;
      }
    }
  }
  throw InputError(place, "this is not an assignment",
                   "Write KEY=VALUE, such as trace.rays=1e6 or sensor.probe.direction=[0,0.1,1]. Within a list or a "
                   "table, and where they hold a quote, names go in double quotes");
}

std::size_t entry_named(const toml::array& list, std::string_view name, const std::string& place) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < list.size(); ++i) {
    names.push_back(list[i].at_path("name").value_or(std::to_string(i + 1)));
    if (names.back() == name) return i;
  }
  if (const auto number = number_in<std::size_t>(name); number >= 1U && number <= list.size()) return *number - 1;
  throw InputError(place, formatted("the list has no entry {}", in_quotes(name)), suggest(name, names));
}

/// Moves the one value at the end of the dotted key in `change` into `target`.
void apply(toml::table& change, toml::node& target) {
  const auto [key, value] = *change.begin();
  const std::string place = place_of(value);
  toml::table* table = target.as_table();
  toml::array* list = target.as_array();
  if (table == nullptr && list == nullptr)
    throw InputError(place, formatted("{} is looked for within a plain value", in_quotes(key.str())),
                     "Set that value as a whole");
  const std::size_t row = list != nullptr ? entry_named(*list, key.str(), place) : 0;
  toml::node* existing = list != nullptr ? list->get(row) : table->get(key);
  if (toml::table* deeper = value.as_table(); deeper != nullptr && !deeper->is_inline() && existing != nullptr) {
    apply(*deeper, *existing);
    return;
  }
  value.visit([&](auto& node) {
    if (list != nullptr)
      list->replace(list->cbegin() + std::ptrdiff_t(row), std::move(node));
    else
      table->insert_or_assign(key, std::move(node));
  });
}

}  // namespace

bool is_override(const toml::node& node) { return node.source().path && is_override_place(*node.source().path); }

std::string place_of(const toml::node& node) {
  const toml::source_region& source = node.source();
  if (!source.path) return "";
  if (is_override(node) || source.begin.line == 0) return *source.path;
  return formatted("{}:{}", *source.path, source.begin.line);
}

void set_place(toml::node& node, std::shared_ptr<const std::string> place) {
  // Only the parser can set a source by the library's own means.
  const_cast<toml::source_region&>(node.source()) = {.path = std::move(place)};
}

toml::table parse_document(std::string_view text, const std::string& file, const std::vector<std::string>& overrides) {
  refuse_endless_keys(text, file);
  toml::table document;
  try {
    document = toml::parse(text, std::string(file));
  } catch (const toml::parse_error& error) {
    throw InputError(formatted("{}:{}", file, error.source().begin.line), error.description(),
                     advice_on(text, error.source().begin.line, file));
  }
  for (const std::string& assignment : overrides) {
    toml::table change = parse_override(assignment);
    apply(change, document);
  }
  return document;
}

}  // namespace fulgor
