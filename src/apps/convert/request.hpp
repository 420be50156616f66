// What the converters share: their arguments, their output and their exit status.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "core/diagnostics.hpp"
#include "geometry/tessellation.hpp"

namespace fulgor::convert {

constexpr std::string_view kUsage =
    "Usage: fulgor-convert IN.step|IN.iges -o OUT.mesh.zst [--tolerance MM] [--coarse], or fulgor-convert IN.vtu -o "
    "OUT.cells.zst";

struct Request {
  std::filesystem::path input, output;
  std::optional<double> tolerance;
  Faces faces = Faces::facets;

  [[nodiscard]] bool is_boolean() const;
  /// Whether it is for fulgor-convert-cad.
  [[nodiscard]] bool is_cad() const;
};

/// Runs `convert` on the checked arguments, and ends the program with its exit status.
[[noreturn]] void serve(std::span<char*> arguments, const std::function<void(const Request&)>& convert);

/// Calls `write` with a temporary name, so that an earlier `file` stays until the new one is whole. Prints
/// `diagnostics`.
void save(const std::filesystem::path& file, const std::function<void(const std::filesystem::path&)>& write,
          const Diagnostics& diagnostics);

/// Prints it, and returns the exit status.
int report_failure(const std::exception& error);

}  // namespace fulgor::convert
