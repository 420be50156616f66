// Sequential Zemax lens files (.zmx), as they are written.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/optics/scene.hpp"
#include "optics/design/design.hpp"

namespace fulgor::optics {

/// A glass of a catalogue, as one surface names it.
struct ZmxGlass {
  std::string name;  ///< In upper case.
  std::string place;
  std::optional<double> index;  ///< nd. Zemax does not keep it up to date, so only agreement with it tells anything.
  double index_offset = 0, abbe_offset = 0;
};

/// What the name of a glass gets for its offsets, as in " +0.001 -0.2". Empty if it has none.
std::string offsets_text(const ZmxGlass& glass);

struct ZmxFile {
  LensDesign design;
  /// These two are by the names that the design's surfaces have for their materials.
  std::map<std::string, ZmxGlass> glasses;
  std::map<std::string, Material> model_glasses;
  std::vector<std::string> catalogs;  ///< Those that it names, in upper case.
  std::set<std::string> coatings;     ///< Names only: the file does not define them.
  Diagnostics diagnostics;
};

/// Lengths are converted to `unit`. Throws InputError, at `named_at` if the file cannot be read at all.
ZmxFile read_zmx(const std::filesystem::path& file, std::string_view named_at, LengthUnit unit);

}  // namespace fulgor::optics
