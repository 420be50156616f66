// A body with the finishes of its faces and the media of its cells. All copies of an object share theirs.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "fulgor/optics/scene.hpp"
#include "geometry/body.hpp"
#include "geometry/tube.hpp"

namespace fulgor::optics {

/// The medium of all that is not in a solid.
constexpr int kAir = 0;

/// What paths call the inside of a solid that scatters.
constexpr std::string_view kBulkName = "bulk";

/// What one side of a face is meant to do with light. All else that it does makes stray light.
enum class FacePurpose : std::uint8_t {
  as_finished,  ///< To reflect if its finish mostly does, or else to transmit; and to reflect totally.
  detect,       ///< To transmit, and to reflect totally.
  refract,      ///< As its finish says, but never to reflect totally: a face of a prescription.
  reflect,
  transmit,
  split,   ///< Both of those.
  absorb,  ///< Neither: the edge or the housing of a lens.
};

struct FaceFinishes {
  std::array<const Finish*, 2> finishes{};  ///< By side.
  bool is_opening = false;
  std::optional<Detector> detector;
  std::string detector_name;
  std::array<FacePurpose, 2> purposes{};  ///< By side.
};

/// It is in a frame at the centre of its bounds. A source's has one face, which gives its extent.
struct Form {
  explicit Form(Body made);

  Body body;
  Box bounds;
  std::vector<Box> face_bounds, cell_bounds;
  double reach = 0;  ///< The radius of a sphere that holds it. A round face does not fill its box.
  Tube tube;
  std::vector<FaceFinishes> looks;  ///< By face.
  std::vector<int> media;           ///< By cell.

  [[nodiscard]] double size() const { return length(bounds.half); }
  [[nodiscard]] bool is_solid(int cell) const { return cell != kOutside && media[cell] != kAir; }
  [[nodiscard]] bool is_thin(const BodyFace& face) const {
    return !is_solid(face.sides[0].cell) && !is_solid(face.sides[1].cell);
  }
};

/// Throws InputError, at `place`, unless one of the forms has a face of this name.
void check_face_name(const std::vector<const Form*>& forms, const std::string& object, const std::string& face,
                     const std::string& place);

}  // namespace fulgor::optics
