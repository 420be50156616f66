#include "optics/detectors/path_filter_rows.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/format.hpp"
#include "core/words.hpp"
#include "optics/kernel/path_filter.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kLongestFilter = 4096;
constexpr int kDeepestFilter = 16;
constexpr u32 kMaxTimes = 1000;
constexpr u32 kMarkBits = 64;

struct FilterWord {
  std::string text;
  bool is_quoted = false;
};

class FilterParser {
 public:
  FilterParser(const FilterText& filter, const Names& names, const std::vector<std::string>& sources,
               PathFilterRows& rows)
      : filter_(filter), names_(names), sources_(sources), rows_(rows) {}

  void parse() {
    split();
    any_of(0);
    if (next_ < words_.size()) refuse_word("Join conditions with and, or or then");
  }

 private:
  using Kind = PathFilterStep::Kind;

  [[noreturn]] void refuse(const std::string& problem, std::string_view cure) const {
    throw InputError(filter_.place, formatted("the filter {} {}", in_quotes(filter_.text), problem), cure);
  }
  [[noreturn]] void refuse_word(std::string_view cure) const {
    refuse(next_ < words_.size() ? formatted("cannot have {} as word {}", in_quotes(words_[next_].text), next_ + 1)
                                 : "ends too soon",
           cure);
  }

  void split() {
    constexpr std::string_view kSpaces = " \t\r\n";
    std::string_view text = filter_.text;
    if (text.size() > kLongestFilter) refuse(formatted("has over {} characters", kLongestFilter), "Shorten it");
    while (text.find_first_not_of(kSpaces) != std::string_view::npos) {
      text.remove_prefix(text.find_first_not_of(kSpaces));
      const bool is_quoted = text[0] == '"' || text[0] == '\'';
      const std::size_t end = is_quoted ? text.find(text[0], 1) : max(text.find_first_of(" \t\r\n()"), std::size_t{1});
      if (is_quoted && end == std::string_view::npos) refuse("has a quote that is not closed", "Close it");
      words_.push_back({std::string(is_quoted ? text.substr(1, end - 1) : text.substr(0, end)), is_quoted});
      text.remove_prefix(min(is_quoted ? end + 1 : end, text.size()));
      if (const std::size_t count = words_.size();
          count > 1 && words_[count - 2].is_quoted && words_.back().text.starts_with('.')) {
        words_[count - 2].text += words_.back().text;  // "my lens".3
        words_.pop_back();
      }
    }
  }

  [[nodiscard]] bool is_next(std::string_view word, std::size_t ahead = 0) const {
    const std::size_t at = next_ + ahead;
    return at < words_.size() && !words_[at].is_quoted && upper_case(words_[at].text) == upper_case(word);
  }
  bool take(std::string_view word) {
    const bool is_there = is_next(word);
    next_ += is_there ? 1 : 0;
    return is_there;
  }
  std::string take_name() {
    if (next_ == words_.size() || is_next("(") || is_next(")")) refuse_word("Give a name there");
    const auto is_longer = [&](const std::string& name) { return name.starts_with(words_[next_].text + " "); };
    const bool is_whole =
        words_[next_].is_quoted ||
        std::ranges::find(names_.objects, words_[next_].text, &NamedObject::name) != names_.objects.end() ||
        std::ranges::find(sources_, words_[next_].text) != sources_.end();
    if (!is_whole && (std::ranges::any_of(names_.objects, is_longer, &NamedObject::name) ||
                      std::ranges::any_of(sources_, is_longer)))
      refuse_word("Put a name with spaces in quotes");
    return words_[next_++].text;
  }

  void add(Kind kind) { rows_.steps.push_back({.kind = kind}); }

  void any_of(int depth) {
    for (all_of(depth); take("or"); add(Kind::either)) all_of(depth);
  }
  void all_of(int depth) {
    for (condition(depth); take("and"); add(Kind::both)) condition(depth);
  }

  void condition(int depth) {
    if (depth > kDeepestFilter) refuse(formatted("is nested over {} deep", kDeepestFilter), "Simplify it");
    if (take("not") || take("never")) {
      condition(depth + 1);
      add(Kind::negate);
    } else if (take("(")) {
      any_of(depth + 1);
      if (!take(")")) refuse_word("Close the bracket");
    } else if (take("stray") || take("ghost")) {
      add(Kind::stray);
    } else if (take("direct")) {
      add(Kind::stray);
      add(Kind::negate);
    } else if (take("from")) {
      count({.labels = source_named(take_name()), .event_kinds = 1U << kEmission}, 1, kAnyCount);
    } else {
      for (Counter before = event({}); take("then"); add(Kind::both)) before = event(before);
    }
  }

  [[nodiscard]] Range source_named(const std::string& name) const {
    const auto found = std::ranges::find(sources_, name);
    if (found == sources_.end())
      throw InputError(filter_.place, formatted("there is no source {}", in_quotes(name)), suggest(name, sources_));
    return {int(found - sources_.begin()), int(found - sources_.begin()) + 1};
  }

  u32 event_kinds() {
    const std::vector<std::string> verbs{"reflected", "transmitted", "scattered", "diffracted", "hit"};
    for (u32 kind = 0; kind <= kDiffract; ++kind)
      if (take(verbs[kind])) return 1U << kind;
    if (take("hit")) return (2U << kDiffract) - 1;
    refuse_word(
        "A condition is like: scattered at vane.3, never reflected at lens, hit stop twice, from sun, or stray. " +
        suggest(next_ < words_.size() ? words_[next_].text : "", verbs));
  }

  [[nodiscard]] bool is_bound_next() const { return is_next("at") && (is_next("least", 1) || is_next("most", 1)); }

  std::optional<u32> times() {
    if (take("once")) return 1;
    if (take("twice")) return 2;
    if (!is_next("times", 1) && !is_next("time", 1)) return std::nullopt;
    const auto number = number_in<u32>(words_[next_].text);
    if (!number || *number > kMaxTimes) refuse_word(formatted("Give a whole number up to {}", kMaxTimes));
    next_ += 2;
    return number;
  }

  Counter event(Counter after) {
    Clause clause{.labels{0, std::numeric_limits<int>::max()}, .after = after, .is_last = int(take("last"))};
    const bool needs_name = is_next("hit") || clause.is_last != 0;
    clause.event_kinds = event_kinds();
    if ((!is_bound_next() && (take("at") || take("by"))) || needs_name)
      clause.labels = names_.labels_of(take_name(), filter_.place);
    if (!is_bound_next()) {
      const std::optional<u32> exactly = times();
      return count(clause, exactly.value_or(1), exactly.value_or(kAnyCount));
    }
    const bool is_least = is_next("least", 1);
    next_ += 2;
    const std::optional<u32> bound = times();
    if (!bound) refuse_word("Give once, twice, or a count such as 3 times");
    return count(clause, is_least ? *bound : 0, is_least ? kAnyCount : *bound);
  }

  /// Clauses that are the same share their counter.
  Counter count(Clause clause, u32 least, u32 most) {
    const auto bits = u32(std::bit_width(most == kAnyCount ? max(least, 1U) : most + 1));
    clause.counter = {rows_.mark_bits, (1U << bits) - 1};
    const auto meaning = [](const Clause& of) {
      return std::tuple(of.labels.first, of.labels.end, of.event_kinds, of.counter.most, of.after.shift, of.after.most,
                        of.is_last);
    };
    if (const auto known = std::ranges::find(rows_.clauses, meaning(clause), meaning); known != rows_.clauses.end()) {
      clause = *known;
    } else {
      rows_.clauses.push_back(clause);
      rows_.mark_bits += bits;
      if (rows_.mark_bits > kMarkBits)
        refuse("has too many conditions",
               formatted("A scene's filters can have {} different ones, or fewer with counts", kMarkBits));
    }
    rows_.steps.push_back({Kind::count, clause.counter, least, most});
    return clause.counter;
  }

  static constexpr u32 kAnyCount = ~0U;

  const FilterText& filter_;
  const Names& names_;
  const std::vector<std::string>& sources_;
  PathFilterRows& rows_;
  std::vector<FilterWord> words_;
  std::size_t next_ = 0;
};

}  // namespace

Range PathFilterRows::add(const std::vector<FilterText>& filters, const Names& names,
                          const std::vector<std::string>& sources) {
  const int first = int(steps.size());
  for (const FilterText& filter : filters) {
    if (filter.text.empty()) continue;
    FilterParser(filter, names, sources, *this).parse();
    steps.push_back({.kind = PathFilterStep::Kind::both});  // The stack starts with one true value.
  }
  return {first, int(steps.size())};
}

}  // namespace fulgor::optics
