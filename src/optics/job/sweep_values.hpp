// From the words of --sweep to the values of its steps. Both functions throw InputError.
#pragma once

#include <string_view>
#include <vector>

#include "fulgor/optics/sweep_result.hpp"

namespace fulgor::optics {

/// "KEY=FROM:TO:STEPS"
Sweep parse_sweep(std::string_view text);

std::vector<double> values_of(const Sweep& sweep);

}  // namespace fulgor::optics
