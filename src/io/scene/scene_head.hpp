// What the scenes of all solvers start with.
#pragma once

#include <cstdint>
#include <string>

#include "fulgor/shape.hpp"

namespace fulgor {

class TableReader;

enum class Solver : std::uint8_t { optics, radiance, dynamics };

/// Reads `format` and `units`. Throws InputError, which names the right command, for another solver's scene.
void read_scene_head(TableReader& top, Solver solver, LengthUnit& units);

std::string scene_head_text(LengthUnit units);

}  // namespace fulgor
