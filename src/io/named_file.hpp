// A file that a key of a scene names.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"

namespace fulgor {

/// The value of a `file` key.
struct NamedFile {
  std::filesystem::path path;
  std::string named_at;
  Diagnostics& diagnostics;
  double unit_mm;         ///< Of the scene.
  int spectral_unit = 0;  ///< The solver's own number for the unit of the scene's spectrum.
};

constexpr std::string_view kStoredExtension = ".zst";

/// Whether it is one of fulgor's own.
inline bool is_stored(const NamedFile& file) { return file.path.extension() == kStoredExtension; }

}  // namespace fulgor
