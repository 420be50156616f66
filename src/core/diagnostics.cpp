#include "core/diagnostics.hpp"

#include <map>

#include "core/format.hpp"

namespace fulgor {
namespace {

constexpr std::size_t kMaxUnfolded = 3;

std::string kind_at(std::source_location where) { return formatted("{}:{}", where.file_name(), where.line()); }

}  // namespace

std::string Diagnostic::text() const {
  return formatted("{}{}{}{}{}", place, place.empty() ? "" : ": ", problem, cure.empty() ? "" : " ", cure);
}

void Diagnostics::note(std::string_view place, std::string_view assumption, std::source_location where) {
  add({Severity::note, std::string(place), std::string(assumption), "", kind_at(where)});
}

void Diagnostics::warn(std::string_view place, std::string_view problem, std::string_view cure,
                       std::source_location where) {
  add({Severity::warning, std::string(place), std::string(problem), std::string(cure), kind_at(where)});
}

void Diagnostics::add(Diagnostic diagnostic) {
  if (texts_.insert(diagnostic.text()).second) all_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others, std::string_view place) {
  for (Diagnostic diagnostic : others.all_) {
    if (diagnostic.place.empty()) diagnostic.place = place;
    add(std::move(diagnostic));
  }
}

Diagnostics Diagnostics::of_lines(const std::vector<std::string>& warnings, const std::vector<std::string>& notes) {
  Diagnostics read;
  for (const std::string& line : warnings) read.add({.severity = Severity::warning, .problem = line});
  for (const std::string& line : notes) read.add({.severity = Severity::note, .problem = line});
  return read;
}

std::vector<std::string> Diagnostics::lines(Severity severity) const {
  std::map<std::string_view, std::size_t> counts;
  for (const Diagnostic& diagnostic : all_) counts[diagnostic.kind] += diagnostic.severity == severity ? 1 : 0;
  std::set<std::string_view> folded;
  std::vector<std::string> lines;
  for (const Diagnostic& diagnostic : all_) {
    if (diagnostic.severity != severity) continue;
    const std::size_t count = diagnostic.kind.empty() ? 1 : counts[diagnostic.kind];
    if (count <= kMaxUnfolded)
      lines.push_back(diagnostic.text());
    else if (folded.insert(diagnostic.kind).second)
      lines.push_back(formatted("{} (And {} more like it.)", diagnostic.text(), count - 1));
  }
  return lines;
}

}  // namespace fulgor
