// The indices into the tables of a SceneView.
#pragma once

#include "core/kernel/id.hpp"

namespace fulgor::optics {

/// One side of a face, in the tables of faces and of surfaces. The two sides of face i are 2i and 2i + 1.
using FaceId = Id<struct FaceTag>;
/// One copy of an object or a source, in the table of frames.
using PartId = Id<struct PartTag>;
using ZoneId = Id<struct ZoneTag>;
using ContactId = Id<struct ContactTag>;
using MeshId = Id<struct MeshTag>;
using MediumId = Id<struct MediumTag>;
using FinishId = Id<struct FinishTag>;
using CoatingGridId = Id<struct CoatingGridTag>;
using PolarizerId = Id<struct PolarizerTag>;
using LobeId = Id<struct LobeTag>;
using GlossId = Id<struct GlossTag>;
using OrderId = Id<struct OrderTag>;
using DetectorId = Id<struct DetectorTag>;

/// Which side of its face this is: 0 or 1.
HOST_DEVICE int side_index(FaceId face) { return face.get() % 2; }
HOST_DEVICE FaceId other_side(FaceId face) { return FaceId(face.get() ^ 1); }

}  // namespace fulgor::optics
