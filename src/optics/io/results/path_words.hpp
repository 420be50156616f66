// Paths in words, for people and for scripts.
#pragma once

#include <string>

#include "fulgor/optics/paths.hpp"

namespace fulgor::optics {

std::string_view name_of(EventKind kind);

/// "reflected at lens.6, reflected at lens.1": all its events but transmissions, of which it gives the count.
std::string outline_of(const LightPath& path);

/// "1.4087e-03 +/- 2.1e-07 W"
std::string watts_of(const Estimate& estimate);

}  // namespace fulgor::optics
