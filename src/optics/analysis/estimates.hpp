#pragma once

#include <cmath>

#include "fulgor/optics/paths.hpp"

namespace fulgor::optics {

/// Their errors are taken to be independent.
inline Estimate independent_sum(const Estimate& a, const Estimate& b) {
  return {a.power + b.power, std::hypot(a.error, b.error)};
}

}  // namespace fulgor::optics
