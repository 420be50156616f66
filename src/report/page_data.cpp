#include "report/page_data.hpp"

#include <cmath>

#include "report/page_template.hpp"

namespace fulgor::optics {

std::string page_with(const char* kind, const std::string& title, PageJson data) {
  constexpr std::string_view kPlace = "<!-- data -->";
  data["format"] = kPageFormat;
  data["kind"] = kind;
  data["title"] = title;
  const std::string_view around = page_template();
  const std::size_t at = around.find(kPlace);
  std::string page(around.substr(0, at));
  page += R"(<script type="application/json" id="data">)";
  for (const char c : data.dump(-1, ' ', false, PageJson::error_handler_t::replace)) {
    if (c == '<')  // No name may end the tag, or open a comment in it.
      page += "\\u003c";
    else
      page += c;
  }
  return page.append("</script>").append(around.substr(at + kPlace.size()));
}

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
