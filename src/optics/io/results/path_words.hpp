// Paths in words, for people and for scripts.
#pragma once

#include <string>

#include "fulgor/optics/paths.hpp"

namespace fulgor::optics {

std::string_view name_of(EventKind kind);

/// "1.4087e-03 +/- 2.1e-07 W"
std::string watts_of(const Estimate& estimate);

}  // namespace fulgor::optics
