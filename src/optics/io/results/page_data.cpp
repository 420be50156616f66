#include "optics/io/results/page_data.hpp"

#include <cmath>

namespace fulgor::optics {

Rounding::Rounding(double size) : steps_per_unit_(std::pow(10, 6 - std::floor(std::log10(size)))) {}

double Rounding::operator()(double value) const { return std::round(value * steps_per_unit_) / steps_per_unit_; }

PageJson Rounding::operator()(const std::vector<Polyline>& rays) const {
  PageJson all = PageJson::array();
  for (const Polyline& ray : rays) {
    PageJson& numbers = all.emplace_back(PageJson::array());
    for (const Vector& corner : ray)
      for (const double value : corner) numbers.push_back((*this)(value));
  }
  return all;
}

double size_of(const Assembly& assembly) {
  Bounds bounds;
  for (const Part& part : assembly.parts_in({0, assembly.object_part_count}))
    bounds.add(Bounds::of(part.pose * part.form->bounds));
  return bounds.is_empty() ? 1 : length(bounds.high - bounds.low);
}

}  // namespace fulgor::optics
