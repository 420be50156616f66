#include "io/results/summary_lines.hpp"

#include <array>

#include "core/format.hpp"

namespace fulgor {

std::string summary_line(std::string_view label, std::string_view text) {
  return formatted("{:<10} {}\n", label, text);
}

std::string count_of(std::uint64_t count, std::string_view thing) {
  return formatted("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string stopped_line(Ending ending, std::uint64_t done, std::uint64_t planned, std::string_view things) {
  if (ending == Ending::finished) return "";
  const std::array causes{"", "target_error was reached", "the time limit was reached", "interrupted"};
  return summary_line("stopped", formatted("{}, with {:.3g} % of {} {} done", causes.at(std::size_t(ending)),
                                           100 * double(done) / double(planned), planned, things));
}

std::string diagnostic_lines(const Diagnostics& diagnostics) {
  std::string text;
  for (const std::string& note : diagnostics.lines(Severity::note)) text += summary_line("note", note);
  for (const std::string& warning : diagnostics.lines(Severity::warning)) text += summary_line("warning", warning);
  return text;
}

}  // namespace fulgor
