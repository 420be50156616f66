#include "radiance/sensors/brightness.hpp"

#include <algorithm>
#include <cmath>

#include "radiance/kernel/transfer.hpp"

namespace fulgor::radiance {
namespace {

/// A coldness c2 / T, and its derivative by the logarithm of the radiance.
struct C2OverT {
  double value, slope;
};

/// Newton's method, on logarithms of both.
C2OverT c2_over_t_for(const Axis& axis, const Channel& channel, double log_radiance, C2OverT guess = {}) {
  if (guess.value == 0) {  // As if all of the channel were at its middle.
    const std::size_t middle = channel.first + channel.weights.size() / 2;
    double scale = 0;
    for (const double weight : channel.weights) scale += weight * planck_scale(axis, middle);
    guess.value = std::log1p(scale * std::exp(-log_radiance)) / axis.wavenumber(middle);
  }
  for (int turn = 0; turn < 100; ++turn) {
    double radiance = 0;
    double fall = 0;
    for (std::size_t i = 0; i < channel.weights.size(); ++i) {
      const double exponent = axis.wavenumber(channel.first + i) * guess.value;
      const double occupation = 1 / std::expm1(exponent);
      const double part = channel.weights[i] * planck_scale(axis, channel.first + i) * occupation;
      radiance += part;
      fall += part * exponent * (1 + occupation);
    }
    const double step =
        radiance > 0 ? std::clamp((std::log(radiance) - log_radiance) * radiance / fall, -1.0, 1.0) : -1;
    guess.value *= std::exp(step);
    guess.slope = -guess.value * radiance / fall;
    if (std::abs(step) < 1e-6) break;
  }
  return guess;
}

}  // namespace

double planck_scale(const Axis& axis, std::size_t point) {
  const double wavenumber = axis.wavenumber(point);
  return kFirstRadiationConstant * wavenumber * wavenumber * wavenumber * axis.jacobian(point);
}

double brightness_temperature(const Axis& axis, const Channel& channel, double radiance) {
  return radiance > 0 ? kSecondRadiationConstant / c2_over_t_for(axis, channel, std::log(radiance)).value : 0;
}

std::vector<float> brightness_temperatures(const Axis& axis, const Channel& channel, std::span<const float> radiances) {
  constexpr double kSpacing = 0.125;  // Of nodes in ln radiance. Hermite's cubic between them errs by under 1e-6.
  const float brightest = std::ranges::max(radiances);
  float faintest = brightest;
  for (const float radiance : radiances)
    if (radiance > 0) faintest = std::min(faintest, radiance);
  std::vector<float> temperatures(radiances.size());
  if (!(brightest > 0) || std::isinf(brightest)) return temperatures;

  const double start = std::log(faintest);
  std::vector<C2OverT> nodes(std::size_t((std::log(brightest) - start) / kSpacing) + 3);
  const auto node = [&](std::size_t i) {
    if (nodes[i].value == 0)
      nodes[i] = c2_over_t_for(axis, channel, start + double(i) * kSpacing, i > 0 ? nodes[i - 1] : C2OverT{});
    return nodes[i];
  };
  std::ranges::transform(radiances, temperatures.begin(), [&](float radiance) {
    if (!(radiance > 0)) return 0.0F;
    const double place = (std::log(radiance) - start) / kSpacing;
    const C2OverT a = node(std::size_t(place));
    const C2OverT b = node(std::size_t(place) + 1);
    const double t = place - std::floor(place);
    const double rise = b.value - a.value;
    return float(
        kSecondRadiationConstant /
        (a.value + t * rise + t * (1 - t) * ((1 - t) * (a.slope * kSpacing - rise) - t * (b.slope * kSpacing - rise))));
  });
  return temperatures;
}

}  // namespace fulgor::radiance
