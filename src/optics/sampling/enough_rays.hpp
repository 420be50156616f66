// A lower bound on the ray count, from geometry. A statistical error knows nothing of a part that no ray has met.
#pragma once

#include <string>

#include "optics/trace/model.hpp"

namespace fulgor::optics {

struct RaysNeeded {
  double count = 0;
  std::string face;  ///< The face that needs the most rays.
};

/// The source rays after which every face that could add more than `tolerated` watts to `detector` has probably been
/// met many times.
RaysNeeded rays_to_meet_all_faces(const Model& model, const DetectorLayout& detector, double tolerated);

}  // namespace fulgor::optics
