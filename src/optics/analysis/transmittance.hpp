// Point-source transmittance: a detector's mean irradiance over that of a distant source, across its beam.
// See Fest (2013), Stray Light Analysis and Control.
#pragma once

#include <map>
#include <string>

#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

/// For each detector on a face, the factor that turns its share of the emitted power into the point-source
/// transmittance: the source's area over its own. Empty unless the only source is a beam or a sun. The scene must have
/// been checked.
std::map<std::string, double> transmittance_factors(const Scene& scene);

}  // namespace fulgor::optics
