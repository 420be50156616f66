// The peak of a noisy map. Its brightest pixel would be too high by several of that pixel's errors.
#pragma once

#include <functional>

#include "fulgor/optics/paths.hpp"

namespace fulgor::optics {

struct PixelSum {
  double power = 0;
  double variance = 0;  ///< The variance of `power`.
  double area = 0;
};

/// The peak irradiance, with one standard error.
struct Peak {
  double value = 0;
  double error = 0;
};

/// The mean over the window of pixels whose lower confidence bound is highest. That is one pixel where the noise
/// allows, and larger where it does not: Lepski's method of choosing a bandwidth (Theory Probab. Appl. 35, 454, 1991).
Peak peak_of(int columns, int rows, const std::function<PixelSum(int pixel)>& pixel_at);

}  // namespace fulgor::optics
