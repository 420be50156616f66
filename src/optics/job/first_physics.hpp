// The migration of trace checkpoints with version 1 of the physics, which release 0.1.0 wrote.
#pragma once

#include "fulgor/optics/result.hpp"
#include "optics/io/checkpoint.hpp"

namespace fulgor::optics {

/// The result that its tallies stand for. Nothing is traced, so it has no sample rays and no rays to export.
Result result_of_first_physics(const Checkpoint& state);

}  // namespace fulgor::optics
