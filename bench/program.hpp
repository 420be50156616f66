#pragma once

#include <format>
#include <stdexcept>

#include "io/child_process.hpp"

/// All that a program printed. Throws if it fails.
inline std::string output_of(const std::filesystem::path& program,
                             const std::vector<std::filesystem::path>& arguments) {
  const fulgor::ProcessResult ending = fulgor::run_program(program, arguments);
  if (ending.status != 0) throw std::runtime_error(std::format("{} failed:\n{}", program.string(), ending.output));
  return ending.output;
}
