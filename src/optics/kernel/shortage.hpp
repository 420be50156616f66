// What a slice can run short of, so that it ends early. If there are several, the greatest code is reported.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor::optics {

constexpr u32 kCrowdedPaths = 1;  ///< Nothing is lost yet, but the path table needs a lower ceiling.
constexpr u32 kShortOfStack = 2;
constexpr u32 kShortOfPathRows = 3;

}  // namespace fulgor::optics
