// The rows that say what lies where: faces, the zones between them, and the media in those.
#pragma once

#include "core/kernel/scalar.hpp"
#include "geometry/kernel/bounding_tube.hpp"
#include "optics/kernel/rows/ids.hpp"

namespace fulgor::optics {

/// The rows of the ledger. What object i absorbs is row kFirstObject + i.
// NOLINTNEXTLINE(cppcoreguidelines-use-enum-class, performance-enum-size): rows are counted on from these.
enum Account : int {
  kLost,
  kOverMaxHits,
  kOnFacets,  ///< No sink, but the power that met a triangle where its true surface could not be found.
  kDropped,
  kEscaped,
  kSamplingGain,  ///< Power that roulette, weights or rounding made.
  kSamplingLoss,  ///< Power that roulette, weights or rounding removed.
  kFirstObject,
};

/// One side of a face.
struct alignas(16) Face {
  PartId part;
  FinishId finish;
  ZoneId zone;          ///< The zone of a ray that leaves on this side, unless it is within another object's solid.
  ZoneId zone_beyond;   ///< The zone of a ray that leaves on the other side, with the same exception.
  DetectorId detector;  ///< Null if the face is no detector.
  int account;          ///< The ledger's row for the power that it absorbs.
  ContactId contact;    ///< Null if no other object touches it.
  MeshId mesh;          ///< Null for an analytic face.
};

/// One instance of a mesh. Instances share their triangles and their BVH.
template <class Real>
struct MeshCopy {
  int root;
  int first_face;
  Real lift;      ///< The offset of a ray that leaves it, which exceeds the rounding of a point on it.
  int is_curved;  ///< Its faces have true surfaces.
};

/// An entry of a list of faces that stands for some sides of all triangles of a mesh. It is packed as a negative
/// number, and any other entry is the row of a face.
struct MeshEntry {
  MeshId mesh;
  int sides;  ///< Bit i is set for side i.

  HOST_DEVICE int packed() const { return ~(mesh.get() << 2 | sides); }
  HOST_DEVICE static MeshEntry of(int entry) { return {MeshId(~entry >> 2), ~entry & 3}; }
};

/// Bits of an entry of a list of faces. A plane is tried only from the side that faces a ray, and the entry may stand
/// for its other side too.
constexpr int kPlane = 1 << 30, kEitherSide = 1 << 29;

/// An entry with this bit is its whole list, and the rest of it is a row of the boxes.
constexpr int kBox = 1 << 28;

/// The outside of a box, its inside, or both.
template <class Real>
struct alignas(16) BoxRow {
  Vec3<Real> half_size;
  int first_face : 30;
  unsigned has_outside : 1, has_inside : 1;
};

/// What other objects there are at one side of a face.
template <class Real>
struct Contact {
  Range rivals;  ///< In `lists`: faces that take this one's place where they coincide with it, strongest first.
  Range solids;  ///< In `lists`: solids that may lie beyond it, latest first.
  Real gap;      ///< Faces closer than this coincide.
};

/// Up to this many groups are culled one by one sooner than through a BVH. Each takes a bit of a word.
constexpr int kMaxGroupsInLine = 24;

/// Some faces of one part.
template <class Real>
struct FaceGroup {
  Range faces;  ///< Their rows, in `lists`.
  PartId part;
  Real slack;                 ///< See distance_to. It is 0 unless the faces enclose the ray.
  int is_mesh = 0;            ///< Its list is one MeshEntry.
  BoundingTube<Real> bounds;  ///< In the scene's frame, and padded by more than the rounding of a line there.
};

/// Where a ray can be: its medium, and the only faces that it can meet next.
/// The first zones are the insides of the solids, in the scene's order. The rest are air.
template <class Real>
struct alignas(16) Zone {
  Range near;    ///< In `lists`: analytic faces of the part that the ray has just left.
  Range groups;  ///< The groups of faces to search. In air, that of the part just left is passed over, unless it is a
                 ///< mesh.
  Real slack;    ///< The slack of distance_to for the near faces.
  MediumId medium;
  /// The account of a ray that meets nothing. A closed space's black wall needs no test, and is booked here.
  int miss_account;
  int bulk_account;
};

/// A material at one wavelength.
template <class Real>
struct alignas(max<int>(16, alignof(Real))) Medium {
  Real index;
  Real extinction;  ///< 0 where it is too small to change a reflectance.
  Real absorption;  ///< Per unit length.
};

/// How a material scatters in its bulk.
template <class Real>
struct VolumeScatterRow {
  Real coefficient;  ///< Per unit length.
  Real g;
};

}  // namespace fulgor::optics
