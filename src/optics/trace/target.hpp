#pragma once

#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// What an aim names.
struct Target {
  Box bounds;
  double radius = 0;  ///< Of a sphere about the centre of its bounds.
  int flat_row = -1;  ///< Among the kernels' faces, if it is one flat face.
  AimRow<double> direct{};
};

/// Throws InputError if there is none, or if it cannot have the aim's region or image.
Target target_of(const Model& model, const Aim& aim);

}  // namespace fulgor::optics
