// Paths in words, for people and for scripts.
#pragma once

#include <string>

#include "fulgor/optics/paths.hpp"

namespace fulgor::optics {

/// In the order of EventKind.
constexpr std::array<std::string_view, 4> kEventKindNames{"reflect", "transmit", "scatter", "diffract"};

constexpr std::string_view name_of(EventKind kind) { return kEventKindNames.at(std::size_t(kind)); }

/// "1.4087e-03 +/- 2.1e-07 W"
std::string watts_of(const Estimate& estimate);

}  // namespace fulgor::optics
