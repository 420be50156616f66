// Black bodies on the host, and the temperature of the one that gives a radiance.
#pragma once

#include <span>

#include "radiance/sensors/instrument.hpp"

namespace fulgor::radiance {

/// The `scale` of Planck's law that gives W/(m2 sr) per unit of the axis.
double planck_scale(const Axis& axis, std::size_t point);

/// K. It is 0 for a radiance of 0.
double brightness_temperature(const Axis& axis, const Channel& channel, double radiance);
std::vector<float> brightness_temperatures(const Axis& axis, const Channel& channel, std::span<const float> radiances);

}  // namespace fulgor::radiance
