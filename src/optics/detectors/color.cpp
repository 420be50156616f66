#include "optics/detectors/color.hpp"

#include <algorithm>
#include <cmath>

namespace fulgor::optics {
namespace {

constexpr double kFirst = 360, kLast = 830, kStep = 5;
constexpr int kLastRow = 94;
using Function = std::array<double, kLastRow + 1>;

// The CIE 1931 standard colorimetric observer, at 5 nm. The figures are those of the International Commission on
// Illumination (CIE).
// clang-format off
// They are tabulated in CIE 15, Colorimetry.
constexpr Function kX{
    0.0001299, 0.0002321, 0.0004149, 0.0007416, 0.001368, 0.002236, 0.004243, 0.00765, 0.01431, 0.02319, 0.04351,
    0.07763, 0.13438, 0.21477, 0.2839, 0.3285, 0.34828, 0.34806, 0.3362, 0.3187, 0.2908, 0.2511, 0.19536, 0.1421,
    0.09564, 0.05795, 0.03201, 0.0147, 0.0049, 0.0024, 0.0093, 0.0291, 0.06327, 0.1096, 0.1655, 0.22575, 0.2904,
    0.3597, 0.43345, 0.51205, 0.5945, 0.6784, 0.7621, 0.8425, 0.9163, 0.9786, 1.0263, 1.0567, 1.0622, 1.0456, 1.0026,
    0.9384, 0.85445, 0.7514, 0.6424, 0.5419, 0.4479, 0.3608, 0.2835, 0.2187, 0.1649, 0.1212, 0.0874, 0.0636, 0.04677,
    0.0329, 0.0227, 0.01584, 0.0113592, 0.00811092, 0.00579035, 0.00410946, 0.00289933, 0.00204919, 0.00143997,
    0.000999949, 0.000690079, 0.000476021, 0.000332301, 0.000234826, 0.000166151, 0.000117413, 8.30753e-05,
    5.87065e-05, 4.15099e-05, 2.93533e-05, 2.06738e-05, 1.45598e-05, 1.0254e-05, 7.22146e-06, 5.08587e-06,
    3.58165e-06, 2.52253e-06, 1.77651e-06, 1.25114e-06};
constexpr Function kY{
    3.917e-06, 6.965e-06, 1.239e-05, 2.202e-05, 3.9e-05, 6.4e-05, 0.00012, 0.000217, 0.000396, 0.00064, 0.00121,
    0.00218, 0.004, 0.0073, 0.0116, 0.01684, 0.023, 0.0298, 0.038, 0.048, 0.06, 0.0739, 0.09098, 0.1126, 0.13902,
    0.1693, 0.20802, 0.2586, 0.323, 0.4073, 0.503, 0.6082, 0.71, 0.7932, 0.862, 0.91485, 0.954, 0.9803, 0.99495, 1,
    0.995, 0.9786, 0.952, 0.9154, 0.87, 0.8163, 0.757, 0.6949, 0.631, 0.5668, 0.503, 0.4412, 0.381, 0.321, 0.265,
    0.217, 0.175, 0.1382, 0.107, 0.0816, 0.061, 0.04458, 0.032, 0.0232, 0.017, 0.01192, 0.00821, 0.005723, 0.004102,
    0.002929, 0.002091, 0.001484, 0.001047, 0.00074, 0.00052, 0.0003611, 0.0002492, 0.0001719, 0.00012, 8.48e-05,
    6e-05, 4.24e-05, 3e-05, 2.12e-05, 1.499e-05, 1.06e-05, 7.4657e-06, 5.2578e-06, 3.7029e-06, 2.6078e-06, 1.8366e-06,
    1.2934e-06, 9.1093e-07, 6.4153e-07, 4.5181e-07};
constexpr Function kZ{
    0.0006061, 0.001086, 0.001946, 0.003486, 0.00645, 0.01055, 0.02005, 0.03621, 0.06785, 0.1102, 0.2074, 0.3713,
    0.6456, 1.03905, 1.3856, 1.62296, 1.74706, 1.7826, 1.77211, 1.7441, 1.6692, 1.5281, 1.28764, 1.0419, 0.81295,
    0.6162, 0.46518, 0.3533, 0.272, 0.2123, 0.1582, 0.1117, 0.07825, 0.05725, 0.04216, 0.02984, 0.0203, 0.0134,
    0.00875, 0.00575, 0.0039, 0.00275, 0.0021, 0.0018, 0.00165, 0.0014, 0.0011, 0.001, 0.0008, 0.0006, 0.00034,
    0.00024, 0.00019, 0.0001, 5e-05, 3e-05, 2e-05, 1e-05, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
// clang-format on

/// Past its ends, a function goes on falling by the same ratio.
double row_of(const Function& function, int row) {
  const int end = std::clamp(row, 0, kLastRow);
  if (row == end || function[end] == 0) return function[end];
  return function[end] * std::pow(function[end] / function[end == 0 ? 1 : end - 1], std::abs(row - end));
}

/// Sprague's quintic through six rows, at the fraction `t` of the way from `row` to the next.
/// CIE 167:2005 recommends this interpolation for evenly spaced spectral data.
double sprague(const Function& function, int row, double t) {
  constexpr int kWeights[5][6] = {{-5, 25, -50, 50, -25, 5},
                                  {13, -64, 126, -124, 61, -12},
                                  {-9, 39, -70, 66, -33, 7},
                                  {-1, 16, -30, 16, -1, 0},
                                  {2, -16, 0, 16, -2, 0}};  // The weights of t^5 down to t, in 24ths.
  double rise = 0;
  for (const auto& weights : kWeights) {
    for (int i = 0; i < 6; ++i) rise += weights[i] * row_of(function, row + i - 2) / 24;
    rise *= t;
  }
  return std::max(0.0, function[row] + rise);  // It undershoots where z comes to 0.
}

}  // namespace

std::array<double, 3> lumens_per_watt(double wavelength) {
  if (!(wavelength >= kFirst && wavelength <= kLast)) return {};
  const double position = (wavelength - kFirst) / kStep;
  const int row = int(position);
  const auto at = [&](const Function& function) { return kPeakLumensPerWatt * sprague(function, row, position - row); };
  return {at(kX), at(kY), at(kZ)};
}

}  // namespace fulgor::optics
