// Whether two forms overlap, cross or coincide.
#pragma once

#include "optics/scene/overlaps.hpp"
#include "optics/scene/probed_form.hpp"

namespace fulgor::optics {

struct Meeting {
  OverlapKind kind;
  std::array<int, 2> faces;
  Point at;  ///< In the frame of the first.
};

/// The second stands at `pose` in the frame of the first. Faces within `gap` touch. It gives up when `work` reaches
/// `most_work`.
std::optional<Meeting> meeting_of(const ProbedForm& first, const ProbedForm& second, const Pose& pose, double gap,
                                  std::size_t& work, std::size_t most_work);

}  // namespace fulgor::optics
