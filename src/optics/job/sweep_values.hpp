// From the words of --sweep to the values of its steps.
#pragma once

#include <vector>

#include "fulgor/sweep.hpp"

namespace fulgor::optics {

/// Throws InputError.

std::vector<double> values_of(const Sweep& sweep);

}  // namespace fulgor::optics
