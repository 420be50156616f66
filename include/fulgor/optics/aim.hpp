// Where to send more rays. An aim lowers the noise there, and changes no mean.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "fulgor/optics/detector.hpp"

namespace fulgor::optics {

struct Aim {
  Origin origin;
  std::string object;  ///< An object, one of its faces as "OBJECT.FACE", or a far field.
  bool image = false;  ///< Along each way by which the object is seen through mirrors and lenses, and directly.
  std::optional<Region> region;
  std::optional<std::int64_t> children;  ///< Unset: as many as are not aimed.
};

}  // namespace fulgor::optics
