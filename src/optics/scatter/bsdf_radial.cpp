#include <algorithm>
#include <cmath>
#include <utility>

#include "core/kernel/lookup.hpp"
#include "core/units.hpp"
#include "optics/scatter/bsdf.hpp"

namespace fulgor::optics {
namespace {

constexpr double kRadiusStep = 1.01;
constexpr double kWavelengthStep = 1.03;

/// Gauss's rule of two points on each of `panels`.
template <class Function>
double integral(double from, double to, int panels, Function function) {
  const double width = (to - from) / panels;
  double sum = 0;
  for (int i = 0; i < panels; ++i)
    for (const double side : {-1, 1}) sum += function(from + width * (i + 0.5 + side / std::sqrt(12)));
  return sum * width / 2;
}

/// The integral of a BSDF over circles about the specular direction, in the plane of projected directions.
class Circles {
 public:
  Circles(const RadialBsdf& bsdf, double farthest) {
    double radius = std::clamp(bsdf.shoulder / 100, 1e-12, 1e-2);
    double inner = 0;
    while (inner < farthest) {
      rings_.push_back(integral(inner, radius, 1, [&](double r) { return 2 * kPi<double> * r * bsdf.at(r); }));
      squared_radii_.push_back(radius * radius);
      sums_.push_back(sums_.back() + rings_.back());
      inner = std::exchange(radius, radius * kRadiusStep);
    }
  }

  [[nodiscard]] double within(double radius) const {
    return locate(squared_radii_.data(), int(squared_radii_.size()), radius * radius).of(sums_.data());
  }

  [[nodiscard]] double all() const { return sums_.back(); }

  void tabulate(const RadialBsdf& bsdf, GlossTable& table) const {
    for (const double squared : squared_radii_)
      table.levels.push_back(std::log(max(bsdf.at(std::sqrt(squared)) / all(), 1e-300)));
    table.radii = squared_radii_;
    table.others.assign(sums_.size(), 0);
    for (std::size_t i = rings_.size(); i-- > 0;) table.others[i] = table.others[i + 1] - rings_[i] / sums_.back();
  }

 private:
  std::vector<double> rings_;
  std::vector<double> squared_radii_{0}, sums_{0};
};

/// The mean, over the directions from the specular point, of `along(ahead, half_chord)`. In each, that point is `ahead`
/// of the middle of a chord of the unit circle.
template <class Along>
double mean_over_chords(double sine, int panels, Along along) {
  return integral(0, 1, panels, [&](double half_turns) {
    const double angle = kPi<double> * half_turns;
    return along(sine * std::cos(angle), std::sqrt(1 - square(sine * std::sin(angle))));
  });
}

/// The same integral with the factor cos(theta_s), by parts: cos(theta_s) = half_chord cos(t) along the chord.
double oblique_total(const Circles& circles, double sine, double stretch) {
  return mean_over_chords(sine, 12, [&](double ahead, double half_chord) {
    const double start = std::asin(std::clamp(ahead / half_chord, -1.0, 1.0));
    const double span = kPi<double> / 2 - start;
    return integral(0, 1, 16, [&](double x) {  // t goes as x^3, since the circles fill quickly at first.
      const double height = half_chord * std::sin(start + span * x * x * x);
      return circles.within((height - ahead) / stretch) * height * 3 * span * x * x;
    });
  });
}

std::vector<double> cosines_each(double step_in_degrees) {
  std::vector<double> cosines;
  for (int i = 0; i * step_in_degrees < 90 + 1e-9; ++i) cosines.push_back(std::sin(radians(i * step_in_degrees)));
  return cosines;
}

/// Enough of them to interpolate between.
std::vector<double> thinned(const std::vector<double>& wavelengths) {
  std::vector<double> kept{wavelengths.front()};
  for (std::size_t i = 1; i < wavelengths.size(); ++i)
    if (i + 1 == wavelengths.size() || wavelengths[i + 1] > kWavelengthStep * kept.back())
      kept.push_back(wavelengths[i]);
  return kept;
}

GlossTable rough_surface(const RadialBsdf& bsdf, const Roughness& model, const std::vector<double>& wavelengths) {
  GlossTable table{
      .wavelengths = thinned(wavelengths), .cosines = cosines_each(1), .per_wavelength = 1 / model.wavelength};
  const Circles circles(bsdf, max(2 * model.wavelength / wavelengths.front(), 1.0));
  circles.tabulate(bsdf, table);
  table.fine_cosines = table.cosines;
  const double strength = square(2 * kPi<double> * model.delta_n * model.sigma / model.wavelength) / circles.within(1);
  for (const double wavelength : table.wavelengths) {
    const double stretch = wavelength / model.wavelength;
    for (const double cosine : table.cosines) {
      const double oblique = oblique_total(circles, std::sqrt(1 - cosine * cosine), stretch);
      table.totals.push_back(strength * cosine * oblique);
      table.leaving.push_back(oblique / circles.all());
      table.largest_total = max(table.largest_total, table.totals.back() / square(stretch));
    }
  }
  return table;
}

}  // namespace

GlossTable radial_gloss(const Scatter& scatter, const std::vector<double>& wavelengths) {
  const RadialBsdf bsdf = type_of(scatter).bsdf(scatter);
  if (bsdf.roughness) return rough_surface(bsdf, *bsdf.roughness, wavelengths);
  const Circles circles(bsdf, 2);
  GlossTable table{.cosines{1}, .totals{1}, .fine_cosines = cosines_each(0.25), .largest_total = 1};
  circles.tabulate(bsdf, table);
  std::vector<double> totals;
  for (const double cosine : table.fine_cosines) {
    totals.push_back(mean_over_chords(std::sqrt(1 - cosine * cosine), 64, [&](double ahead, double half_chord) {
      return circles.within(half_chord - ahead);
    }));
    table.leaving.push_back(totals.back() / circles.all());
  }
  if (type_of(scatter).is_normalized) return table;
  table.cosines = table.fine_cosines;
  table.totals = totals;
  table.largest_total = std::ranges::max(table.totals);
  return table;
}

}  // namespace fulgor::optics
