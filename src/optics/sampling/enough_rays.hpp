// An error that comes from the scatter of the rays knows nothing of a part that no ray has met. The geometry does.
#pragma once

#include <string>

#include "optics/trace/model.hpp"

namespace fulgor::optics {

struct RaysNeeded {
  double count = 0;
  std::string face;  ///< The one that needs the most.
};

/// The source rays after which every face that could add more than `tolerated` watts to `detector` has probably been
/// met many times.
RaysNeeded rays_to_meet_all_faces(const Model& model, const DetectorLayout& detector, double tolerated);

}  // namespace fulgor::optics
