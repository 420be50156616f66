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

}  // namespace fulgor
