#pragma once

#include "fulgor/optics/questions.hpp"
#include "optics/trace/path_store.hpp"

namespace fulgor::optics {

/// The light that each face turned on its way to the model's one detector, strongest first. Of the paths that have no
/// row, only the last scatter is known.
std::vector<FaceLight> rank_faces(const Model& model, const PathSnapshot& snapshot, RayRange rays);

}  // namespace fulgor::optics
