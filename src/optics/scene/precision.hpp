// precision = "auto": whether single precision resolves a scene.
#pragma once

#include <optional>
#include <string>

#include "optics/scene/neighbours.hpp"

namespace fulgor::optics {

/// Faces closer than this share of their objects' size coincide.
template <class Real>
constexpr double kContactTolerance = sizeof(Real) == 4 ? 1e-6 : 1e-10;

/// A detail that it does not resolve, as in "the thickness of film". `neighbours` are those of single precision.
std::optional<std::string> detail_beyond_single(const Scene& scene, const Assembly& assembly,
                                                const Neighbours& neighbours);

}  // namespace fulgor::optics
