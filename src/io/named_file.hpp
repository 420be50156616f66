// What the descriptions of keys share.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/job.hpp"

namespace fulgor {

/// The words of an enumeration, in its order.
using Words = std::vector<std::string>;

inline Words words_of(Precision /*any*/) { return {"single", "double", "auto"}; }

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
