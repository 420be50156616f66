// The rows that say in which order the designer of a lens meant light to meet its faces.
#pragma once

#include "geometry/kernel/surface.hpp"

namespace fulgor::optics {

/// Where an aperture of a sequence acts on a ray that arrives at the next face.
enum class ApertureSite : int {  // NOLINT(performance-enum-size): loaded with its neighbours.
  on_segment,                    ///< In its plane, if the ray has crossed that since its last face.
  on_line,                       ///< In its plane, wherever that cuts the ray's line, as in a sequential trace.
  on_face,                       ///< At the point of arrival.
};

/// An aperture that no face stands for. It stops light that follows the sequence and is outside its outline.
template <class Real>
struct SequenceAperture {
  Tilt<Real> frame;  ///< In the frame of the next face's part.
  Outline<Real> outline;
  ApertureSite site;
};

/// One arrival of a sequence, which the next row continues. Row 0 belongs to no sequence.
struct SequenceStep {
  int side = -1;     ///< Twice the label of the face, plus its side.
  int account = -1;  ///< The ledger's account of the lens.
  Range apertures;
  bool is_entrance = false;
  bool is_last = false;
  bool is_optional = false;    ///< The face of another object may lie on this one, and take its place.
  bool follows_split = false;  ///< The face before it is meant to reflect as well, so light may go elsewhere.
};

/// A ray holds the step that is due, and above that the step that was due when it entered this lens.
constexpr int kStepBits = 16;

}  // namespace fulgor::optics
