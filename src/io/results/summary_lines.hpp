// The lines of a summary for the terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/job.hpp"
#include "fulgor/text.hpp"

namespace fulgor {

std::string device_line(const auto& result) {
  return summary_line("device", result.device + ". " + result.device_choice);
}

/// Empty for a finished job.
std::string stopped_line(Ending ending, std::uint64_t done, std::uint64_t planned, std::string_view things = "rays");

std::string diagnostic_lines(const Diagnostics& diagnostics);

/// A summary lists this many detectors, sensors, bodies or joints.
constexpr std::size_t kMaxNamesShown = 20;

/// "1 ray", "2 rays"
std::string count_of(std::uint64_t count, std::string_view thing);

/// What `lines_of` gives for the name and the value of each of the first `most` entries, and then a line that counts
/// the other `thing`s and ends in `remark`.
std::string named_lines(auto&& entries, std::string_view thing, const auto& lines_of, std::size_t most = kMaxNamesShown,
                        const std::string& remark = "") {
  std::string text;
  std::size_t count = 0;
  for (const auto& [name, entry] : entries)
    if (++count <= most) text += lines_of(name, entry);
  if (count <= most) return text;
  return text +
         summary_line("", "and " + count_of(count - most, "more " + std::string(thing)) + " in summary.json" + remark);
}

}  // namespace fulgor
