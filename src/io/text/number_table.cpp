#include "io/text/number_table.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <deque>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {
namespace {

constexpr std::size_t kMaxColumns = 1000, kMaxTitles = 100, kLongestTitle = 10'000;
constexpr std::size_t kNowhere = std::string_view::npos;
using Cells = std::vector<std::string_view>;

struct TitleLine {
  std::string_view text;
  int number = 0;
};

/// A spreadsheet's errors start with # too.
std::string_view before_comment(std::string_view line) {
  const std::size_t at = line.find('#');
  if (at == kNowhere) return line;
  for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"})
    if (line.substr(at).starts_with(error)) return line;
  return line.substr(0, at);
}

bool is_comment(std::string_view line) {
  return before_comment(line).empty() || line.starts_with("//") || line.starts_with('!') || line.starts_with("% ");
}

/// Without empty cells at either end. The separator ' ' stands for any run of blanks.
Cells split(std::string_view line, char separator) {
  Cells cells;
  bool is_quoted = false;
  for (std::size_t start = 0, i = 0; i <= line.size() && cells.size() <= kMaxColumns; ++i) {
    if (i < line.size() && line[i] == '"') is_quoted = !is_quoted;
    if (i < line.size() && (is_quoted || (line[i] != separator && (separator != ' ' || line[i] != '\t')))) continue;
    std::string_view cell = trimmed(line.substr(start, i - start));
    if (cell.size() > 1 && (cell[0] == '"' || cell[0] == '\'') && cell.back() == cell[0])
      cell = trimmed(cell.substr(1, cell.size() - 2));
    if (!cell.empty() || (separator != ' ' && !cells.empty())) cells.push_back(cell);
    start = i + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

Cells row_cells(std::string_view line, char separator) { return split(before_comment(line), separator); }

std::optional<double> number_of(std::string_view cell) {
  if (cell.ends_with(',')) return std::nullopt;  // That comma parts two numbers.
  if (!cell.ends_with('%')) return decimal_in(cell);
  const auto percent = decimal_in(trimmed(cell.substr(0, cell.size() - 1)));
  return percent ? std::optional(*percent / 100) : std::nullopt;
}

bool is_number(std::string_view cell) { return number_of(cell).has_value(); }

std::size_t leading_numbers(const Cells& cells) { return std::ranges::find_if_not(cells, is_number) - cells.begin(); }

/// The separator with which `line` is two or more numbers, and after them only notes. Or else 0.
char separator_of(std::string_view line) {
  for (const char separator : {';', '|', ' ', ','}) {
    const Cells cells = row_cells(line, separator);
    const std::size_t count = leading_numbers(cells);
    const bool may_be_prose = separator == ' ' && count < cells.size() && line.find('\t') == kNowhere;
    if (count >= 2 && !may_be_prose && std::none_of(cells.begin() + count, cells.end(), is_number)) return separator;
  }
  return 0;
}

/// Watches points and commas, either of which may part thousands.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : doubtful_mark_(separator == ';' ? '.' : ',') {}

  void add(std::string_view cell, const TextReader& text) {
    const std::size_t at = cell.find_first_of(".,");
    if (at == kNowhere) return;
    if (first_.empty()) {
      first_ = cell;
      first_place_ = text.place();
    }
    if (first_.find(cell[at]) == kNowhere) {
      throw InputError(text.place(),
                       formatted("{} and {} have different decimal marks", in_quotes(cell), in_quotes(first_)), kCure);
    }
    may_be_thousands_ = may_be_thousands_ && cell[at] == doubtful_mark_ && at >= 1 && at <= 3 && cell[0] != '0' &&
                        cell.size() == at + 4;
  }

  void check() const {
    if (first_.empty() || !may_be_thousands_) return;
    throw InputError(first_place_, formatted("{} may have a decimal mark or a thousands separator", in_quotes(first_)),
                     kCure);
  }

 private:
  static constexpr std::string_view kCure =
      "Save the table with commas between cells, decimal points, and no thousands separators";
  char doubtful_mark_;
  std::string_view first_;
  std::string first_place_;
  bool may_be_thousands_ = true;
};

bool is_unit(std::string_view cell) {
  const std::vector<std::string> words = words_of(cell);
  if (words.empty()) return !cell.empty();  // A dash, for a ratio.
  return words.size() == 1 &&
         std::ranges::count(Cells{"NM", "UM", "MICRON", "MICRONS", "DEG", "DEGREES", "%"}, words[0]) > 0;
}

/// More than is_unit, since these may be names of columns too.
bool starts_line_of_units(std::string_view cell) {
  if (is_unit(cell) || cell.starts_with('(') || cell.starts_with('[')) return true;
  const std::string unit = upper_case(cell);
  return std::ranges::count(
             Cells{"KM", "M", "CM", "MM", "FT", "IN", "CM-1", "CM^-1", "1/CM", "K", "PA", "HPA", "MBAR", "ATM"}, unit) >
         0;
}

std::vector<std::string> names_in(std::string_view line, char separator) {
  if (is_comment(line)) line.remove_prefix(std::min(line.find_first_not_of("#/!%"), line.size()));
  if (separator == ' ' && line.find('\t') != kNowhere) separator = '\t';
  const Cells cells = split(line, separator);
  std::vector<std::string> names;
  for (const std::string_view cell : cells) {
    if (is_number(cell)) return {};
    // Blanks also part a name from its unit.
    if (separator == ' ' && !is_unit(cells[0]) && !names.empty() && (is_unit(cell) || cell[0] == '(' || cell[0] == '['))
      names.back() += formatted(" {}", cell);
    else if (separator != '\t' || !cell.empty())
      names.emplace_back(cell);
  }
  return names;
}

/// A name may have its unit already.
std::string with_unit(const std::string& name, const std::string& unit) {
  const std::vector<std::string> words = words_of(name), unit_words = words_of(unit);
  const bool has_it = !unit_words.empty() && words.size() > unit_words.size() &&
                      std::equal(unit_words.rbegin(), unit_words.rend(), words.rbegin());
  return unit.empty() || has_it ? name : formatted("{} {}", name, unit);
}

/// The header is the nearest line that names every column. A line of units may lie under it.
void name_columns(const std::deque<TitleLine>& titles, char separator, bool has_notes, NumberTable& table) {
  std::vector<std::string> units;
  for (const auto& [line, number] : titles) {
    std::vector<std::string> names = names_in(line, separator);
    // Data frames are saved with a first column of row numbers, which has no name.
    const bool is_numbered =
        names.size() >= 2 && names.size() + 1 == table.columns.size() && line.starts_with(separator);
    // A line of units looks the same if the first column has none.
    if (is_numbered && number == titles[0].number && titles.size() > 1 && starts_line_of_units(names[0]) &&
        names_in(titles[1].text, separator).size() == table.columns.size()) {
      units = std::move(names);
      units.emplace(units.begin());
      continue;
    }
    if (is_numbered) table.columns.erase(table.columns.begin());
    if (has_notes && names.size() > table.columns.size()) names.resize(table.columns.size());
    if (names.size() != table.columns.size()) continue;
    units.resize(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) table.columns[i].name = with_unit(names[i], units[i]);
    table.header_place = formatted("{}:{}", table.file, number);
    if (!units[0].empty() || !starts_line_of_units(names[0])) return;
    units = names;
  }
}

/// A damaged first row must not pass for a title.
void check_last_title(const TitleLine& title, char separator, const NumberTable& table, Diagnostics& diagnostics) {
  const Cells cells = row_cells(title.text, separator);
  if (is_comment(title.text) || std::ranges::none_of(cells, is_number)) return;
  const std::string place = formatted("{}:{}", table.file, title.number);
  const bool is_mostly_numbers =
      cells.size() == table.columns.size() && 2 * std::ranges::count_if(cells, is_number) > std::ssize(cells);
  if (!table.header_place.empty() || is_mostly_numbers || (cells.size() >= 2 && is_number(cells[0]))) {
    throw InputError(place, formatted("{} looks like a row, but is not all numbers", in_quotes(title.text)),
                     "Correct it, or put # before it");
  }
  diagnostics.note(place, formatted("{} is taken for a title.", in_quotes(title.text)));
}

void add_row(const Cells& cells, bool allows_gaps, const TextReader& text, DecimalMarks& marks, NumberTable& table) {
  const auto is_value = [&](std::string_view cell) { return cell.empty() ? allows_gaps : is_number(cell); };
  const std::size_t count = std::ranges::find_if_not(cells, is_value) - cells.begin();
  if (count < table.columns.size() && count < cells.size()) {
    throw InputError(text.place(), formatted("cell {} is {}", count + 1, in_quotes(cells[count])),
                     "Give a plain number, with no unit or thousands separator, and part cells as in the first row");
  }
  if (count != table.columns.size()) {
    throw InputError(
        text.place(), formatted("the row has {} numbers, and the first has {}", count, table.columns.size()),
        "Fill every cell, and check that the file is whole. With decimal commas, part cells by semicolons");
  }
  for (std::size_t i = 0; i < count; ++i) {
    marks.add(cells[i], text);
    table.columns[i].values.push_back(number_of(cells[i]).value_or(NAN));
    if (cells[i].ends_with('%')) table.columns[i].had_percent_signs = true;
  }
  table.lines.push_back(text.line_number());
}

}  // namespace

std::vector<std::string> words_of(std::string_view heading) {
  std::vector<std::string> words{""};
  for (std::size_t i = 0; i < heading.size(); ++i) {
    const unsigned char c = heading[i];
    const std::string_view pair = heading.substr(i, 2);
    if (const char* sign = c == '%'      ? "%"
                           : pair == "λ" ? "LAMBDA"
                           : pair == "θ" ? "THETA"
                           : pair == "°" ? "DEG"
                                         : nullptr)
      words.insert(words.end(), {sign, ""});
    else if (c >= 0xC0 && !words.back().ends_with('U'))  // A lone micro sign may have been decoded as any signs.
      words.back() += 'U';
    else if (c < 0x80 && std::isalnum(c) != 0)
      words.back() += char(std::toupper(c));
    else if (c < 0x80 && !words.back().empty())
      words.emplace_back();
  }
  std::erase(words, "");
  return words;
}

std::string NumberTable::place(std::size_t row) const { return formatted("{}:{}", file, lines.at(row)); }

NumberTable read_number_table(const std::filesystem::path& file, std::string_view named_at, Diagnostics& diagnostics,
                              bool allows_gaps) {
  TextReader text(file, named_at);
  NumberTable table{.file = text.name()};
  const auto next_line = [&] {
    auto line = text.line();
    while (line && line->find_first_not_of(",;|\" \t") == kNowhere) line = text.line();
    return line;
  };
  std::deque<TitleLine> titles;
  char separator = 0;
  auto line = next_line();
  for (; line && (separator = separator_of(*line)) == 0; line = next_line()) {
    titles.push_front({line->substr(0, kLongestTitle), text.line_number()});
    if (titles.size() > kMaxTitles) titles.pop_back();
  }
  if (!line) {
    throw InputError(table.file, "no line is a row of two or more numbers",
                     "Part plain numbers by commas, semicolons, tabs or spaces, and put any column of text last");
  }
  table.columns.resize(leading_numbers(row_cells(*line, separator)));
  if (table.columns.size() > kMaxColumns)
    throw InputError(text.place(), formatted("the row has over {} cells", kMaxColumns), "Give each quantity a column");

  // Gaps show between tabs, but not in runs of blanks.
  if (allows_gaps && separator == ' ' && split(*line, '\t') == split(*line, ' ')) separator = '\t';
  DecimalMarks marks(separator);
  std::string footer_place, notes_place;
  for (; line; line = next_line()) {
    if (is_comment(*line) || (!titles.empty() && *line == titles[0].text)) continue;
    Cells cells = row_cells(*line, separator);
    const bool is_text = cells.empty() || cells[0].find_first_of("+-.0123456789") != 0;
    if (is_text && footer_place.empty()) footer_place = text.place();
    if (is_text) continue;
    if (!footer_place.empty())
      throw InputError(footer_place, "there is text among the rows", "Give one table, and put # before a comment");
    if (allows_gaps && separator != ' ' && cells.size() < table.columns.size()) cells.resize(table.columns.size());
    add_row(cells, allows_gaps, text, marks, table);
    if (cells.size() > table.columns.size() && notes_place.empty()) notes_place = text.place();
  }
  marks.check();
  if (!footer_place.empty()) diagnostics.note(footer_place, "The text from here on is left out.");
  for (const TitleLine& title : titles) table.titles.emplace_back(title.text);
  if (!notes_place.empty()) diagnostics.note(notes_place, "Text after the numbers of a row is left out.");
  name_columns(titles, separator, !notes_place.empty(), table);
  if (!titles.empty()) check_last_title(titles[0], separator, table, diagnostics);
  return table;
}

}  // namespace fulgor
