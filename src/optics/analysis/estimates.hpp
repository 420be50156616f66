#pragma once

#include <cmath>

#include "fulgor/optics/paths.hpp"

namespace fulgor::optics {

/// The sum of two estimates whose errors are independent.
inline Estimate independent_sum(const Estimate& a, const Estimate& b) {
  return {a.power + b.power, std::hypot(a.error, b.error)};
}

}  // namespace fulgor::optics
