// How the eye weighs a wavelength.
#pragma once

#include <array>

namespace fulgor::optics {

constexpr double kPeakLumensPerWatt = 683;

/// kPeakLumensPerWatt times the CIE 1931 2-degree functions x, y and z at `wavelength` (nm). 0 outside 360 to 830 nm.
std::array<double, 3> lumens_per_watt(double wavelength);

}  // namespace fulgor::optics
