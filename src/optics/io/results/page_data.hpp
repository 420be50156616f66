// The data of an optics page, which the modules in report/page/ draw. docs/optics/report.md describes it.
#pragma once

#include <vector>

#include "fulgor/optics/result.hpp"
#include "io/page/page_file.hpp"
#include "optics/scene/assembly.hpp"

namespace fulgor::optics {

/// Rounds coordinates to what a picture of the scene can show, which halves their text.
class Rounding {
 public:
  explicit Rounding(double size);
  double operator()(double value) const;
  /// x, y and z of each corner in turn.
  PageJson operator()(const std::vector<Polyline>& rays) const;

 private:
  double steps_per_unit_;
};

/// The diagonal of the box around all objects, or 1 if there are none.
double size_of(const Assembly& assembly);

/// Of all copies together.
constexpr std::size_t kMaxPageTriangles = 250'000;
PageJson geometry_data(const Assembly& assembly);

PageJson detectors_data(const Result& result, LengthUnit unit, const Rounding& rounded);

}  // namespace fulgor::optics
