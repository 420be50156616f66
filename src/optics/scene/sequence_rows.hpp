// The sequences of prescriptions, flattened into the rows that kernels read.
#pragma once

#include <span>
#include <vector>

#include "optics/kernel/rows/finish.hpp"
#include "optics/kernel/rows/sequence.hpp"
#include "optics/kernel/rows/space.hpp"
#include "optics/scene/assembly.hpp"
#include "optics/scene/neighbours.hpp"

namespace fulgor::optics {

/// All are empty if no lens needs a sequence.
template <class Real>
struct SequenceRows {
  std::vector<SequenceStep> steps;
  std::vector<u32> first_steps;  ///< By SequenceStep::side: the step at which light there joins a sequence, or 0.
  std::vector<SequenceAperture<Real>> apertures;
};

/// What sequences refer to in the other tables.
template <class Real>
struct SequenceContext {
  const Assembly& assembly;
  const std::vector<PartNeighbours>& neighbours;
  std::span<const int> first_faces;  ///< By part.
  std::span<const int> labels;       ///< For each pair of faces.
  std::span<const Face> faces;
  std::span<const FaceFinish<Real>> finishes;
  std::size_t label_count;
};

/// Each lens has its sequence, and the reverse one for light that enters at its last face.
template <class Real>
SequenceRows<Real> make_sequences(const SequenceContext<Real>& context, const Origin& origin);

}  // namespace fulgor::optics
