#pragma once

#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// What an aim names.
struct Target {
  Box bounds;
  double radius = 0;  ///< The radius of a bounding sphere about the centre of `bounds`.
  int flat_row = -1;  ///< Its row among the kernels' faces if it is one flat face, or else -1.
  AimRow<double> direct{};
};

/// Finds the target of an aim. Throws InputError if there is none, or if it cannot have the aim's region or image.
Target target_of(const Model& model, const Aim& aim);

}  // namespace fulgor::optics
