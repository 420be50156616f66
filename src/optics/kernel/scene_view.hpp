// The flattened scene as kernels read it: plain tables in three blocks of memory.
#pragma once

#include "core/kernel/lookup.hpp"
#include "device/kernel/lane.hpp"
#include "geometry/kernel/frame.hpp"
#include "geometry/kernel/mesh_search.hpp"
#include "geometry/kernel/surface.hpp"
#include "optics/kernel/features.hpp"
#include "optics/kernel/rows/detector.hpp"
#include "optics/kernel/rows/finish.hpp"
#include "optics/kernel/rows/path_filter.hpp"
#include "optics/kernel/rows/sampling.hpp"
#include "optics/kernel/rows/sequence.hpp"
#include "optics/kernel/rows/source.hpp"
#include "optics/kernel/rows/space.hpp"

namespace fulgor::optics {

/// The place of a table in the scene's first block, which is copied to shared memory if it is small.
template <class Row>
struct Table {
  u32 first_quad;
};

/// A table in the first block whose rows are reached only by an `Index`.
template <class Index, class Row>
struct IndexedTable {
  u32 first_quad;
  int rows;
};

/// The place of a table in the second block, which holds the tables that are large in any scene.
template <class Row>
struct BulkTable {
  u32 first_quad;
};

/// The place of a table in the third block, which says only how to sample, and can be replaced alone.
template <class Row>
struct TuningTable {
  u32 first_quad;
};

template <class Real>
struct SceneView {
  const Quad* block;
  const Quad* bulk;
  const Quad* tuning;
  u32 quads;  ///< The size of the first block.

  IndexedTable<FaceId, Surface<Real>> surfaces;
  Table<Tilt<Real>> tilts;
  Table<Outline<Real>> outlines;
  Table<Asphere<Real>> aspheres;
  Table<Toroid<Real>> toroids;
  Table<FreeformFace<Real>> freeforms;
  Table<Trim<Real>> trims;
  Table<SagSeries> series;
  Table<Real> series_coefficients;
  IndexedTable<MeshId, MeshCopy<Real>> meshes;
  BulkTable<BvhNode<Real>> nodes;
  BulkTable<Triangle<Real>> triangles;
  BulkTable<CornerNormals<Real>> corner_normals;
  BulkTable<CurvedTriangle<Real>> curved_triangles;
  BulkTable<Border<Real>> borders;
  BulkTable<TrueSurface<Real>> true_surfaces;
  BulkTable<NurbsRow> nurbs;
  BulkTable<Real> knots;
  BulkTable<NurbsPatch<Real>> nurbs_patches;
  BulkTable<Weighted<Real>> nurbs_terms;

  IndexedTable<PartId, Frame<Real>> frames;
  IndexedTable<FaceId, Face> faces;
  Table<int> labels;  ///< The label of each face, which its two sides share.
  IndexedTable<ContactId, Contact<Real>> contacts;
  IndexedTable<ZoneId, Zone<Real>> zones;
  /// For each zone, the link to the BVH over its groups, if the scene has such BVHs.
  IndexedTable<ZoneId, int> zone_trees;
  Table<FaceGroup<Real>> groups;  ///< Group i is the inside of solid i.
  Table<int> lists;
  Table<BoxRow<Real>> boxes;
  int solid_count;
  int first_bulk_face;  ///< Light that solid i has scattered leaves from this face + 2i, which has no surface.

  Table<SequenceStep> sequence_steps;
  Table<u32> first_steps;
  Table<SequenceAperture<Real>> sequence_apertures;

  Table<Real> wavelengths;    ///< The wavelength of each spectral line, in nm.
  Table<Medium<Real>> media;  ///< [line * medium_count + medium]
  IndexedTable<MediumId, VolumeScatterRow<Real>> volume_scatters;
  Table<Vec3<Real>> colors;  ///< The CIE 1931 colour-matching functions at each spectral line.
  int medium_count;

  IndexedTable<FinishId, FaceFinish<Real>> finishes;
  Table<Film<Real>> films;
  IndexedTable<CoatingGridId, CoatingGrid> coating_grids;
  IndexedTable<PolarizerId, PolarizerRow<Real>> polarizers;
  IndexedTable<LobeId, Lobe<Real>> lobes;
  IndexedTable<GlossId, Gloss<Real>> glosses;
  IndexedTable<OrderId, Order<Real>> orders;
  BulkTable<Real> numbers;
  BulkTable<Choice> choices;

  IndexedTable<DetectorId, DetectorGrid<Real>> detectors;
  Range far_fields;  ///< The rows of `detectors` that are far fields.
  BulkTable<Clause> clauses;
  BulkTable<PathFilterStep> path_filter_steps;
  int clause_count;

  Table<Emitter<Real>> emitters;
  BulkTable<SpectrumStep> spectrum_steps;
  BulkTable<Piece<Real>> pieces;
  BulkTable<StoredStart<Real>> stored_starts;
  int emitter_count;

  TuningTable<Tuning<Real>> face_tunings;    ///< Sampling settings, by label.
  TuningTable<Tuning<Real>> source_tunings;  ///< Sampling settings, by source.
  TuningTable<AimRow<Real>> aims;
  u64 seed;
  Real min_power;
  u32 split_orders, max_splits, max_hits;
  bool monte_carlo, roulette, sobol;
  bool shares_roulette;  ///< See RootOf::stratum.

  template <class Row>
  HOST_DEVICE const Row* operator[](Table<Row> table) const {
    return reinterpret_cast<const Row*>(block + table.first_quad);
  }
  template <class Row>
  HOST_DEVICE const Row* operator[](BulkTable<Row> table) const {
    return reinterpret_cast<const Row*>(bulk + table.first_quad);
  }
  template <class Row>
  HOST_DEVICE const Row* operator[](TuningTable<Row> table) const {
    return reinterpret_cast<const Row*>(tuning + table.first_quad);
  }

  template <class Index, class Row>
  HOST_DEVICE const Row& at(IndexedTable<Index, Row> table, Index index) const {
    FULGOR_ASSERT(index.get() < table.rows);
    return (*this)[Table<Row>{table.first_quad}][index.get()];
  }
  HOST_DEVICE const Face& operator[](FaceId id) const { return at(faces, id); }
  HOST_DEVICE const Frame<Real>& operator[](PartId id) const { return at(frames, id); }
  HOST_DEVICE const Zone<Real>& operator[](ZoneId id) const { return at(zones, id); }
  HOST_DEVICE const Contact<Real>& operator[](ContactId id) const { return at(contacts, id); }
  HOST_DEVICE const MeshCopy<Real>& operator[](MeshId id) const { return at(meshes, id); }
  HOST_DEVICE const FaceFinish<Real>& operator[](FinishId id) const { return at(finishes, id); }
  HOST_DEVICE const CoatingGrid& operator[](CoatingGridId id) const { return at(coating_grids, id); }
  HOST_DEVICE const PolarizerRow<Real>& operator[](PolarizerId id) const { return at(polarizers, id); }
  HOST_DEVICE const Lobe<Real>& operator[](LobeId id) const { return at(lobes, id); }
  HOST_DEVICE const Gloss<Real>& operator[](GlossId id) const { return at(glosses, id); }
  HOST_DEVICE const Order<Real>& operator[](OrderId id) const { return at(orders, id); }
  HOST_DEVICE const DetectorGrid<Real>& operator[](DetectorId id) const { return at(detectors, id); }

  /// Where the lobe at `place` starts. That may be the end of the table.
  HOST_DEVICE const Lobe<Real>* lobes_from(int place) const {
    FULGOR_ASSERT(place >= 0 && place <= lobes.rows);
    return (*this)[Table<Lobe<Real>>{lobes.first_quad}] + place;
  }
  /// Whether the zone is the inside of a solid, and not air.
  HOST_DEVICE bool is_solid(ZoneId zone) const { return zone.get() < solid_count; }
  HOST_DEVICE const Surface<Real>& surface_of(FaceId face) const { return at(surfaces, face); }
  HOST_DEVICE int label_of(FaceId face) const {
    FULGOR_ASSERT(face.get() < faces.rows);
    return (*this)[labels][face.get() >> 1];
  }
  HOST_DEVICE const Tuning<Real>& tuning_of(FaceId face) const { return (*this)[face_tunings][label_of(face)]; }
  HOST_DEVICE SurfaceTables<Real> surface_tables() const {
    return {(*this)[tilts],
            (*this)[outlines],
            (*this)[aspheres],
            (*this)[toroids],
            (*this)[freeforms],
            (*this)[trims],
            {(*this)[series], (*this)[series_coefficients]}};
  }
  HOST_DEVICE MeshTables<Real> mesh_tables(Features has) const {
    return {(*this)[nodes],
            (*this)[triangles],
            !has.all_curved,
            has.curved,
            {{has.mesh_toroids, has.nurbs},
             (*this)[curved_triangles],
             (*this)[borders],
             (*this)[true_surfaces],
             {(*this)[nurbs], (*this)[knots], (*this)[nurbs_patches], (*this)[nurbs_terms]}}};
  }
  HOST_DEVICE const Frame<Real>& frame_of(FaceId face) const { return (*this)[(*this)[face].part]; }
  HOST_DEVICE Place<Real> locate_on(Range axis, Real x) const {
    return locate((*this)[numbers] + axis.first, axis.size(), x);
  }
};

/// The size of one row of each table. The host's compiler and NVRTC must agree on it.
template <class Real>
constexpr u32 kRowBytes =
    sizeof(Surface<Real>) + sizeof(Tilt<Real>) + sizeof(Outline<Real>) + sizeof(Asphere<Real>) + sizeof(Toroid<Real>) +
    sizeof(FreeformFace<Real>) + sizeof(Trim<Real>) + sizeof(MeshCopy<Real>) + sizeof(BvhNode<Real>) +
    sizeof(Triangle<Real>) + sizeof(Frame<Real>) + sizeof(Face) + sizeof(Contact<Real>) + sizeof(Zone<Real>) +
    sizeof(FaceGroup<Real>) + sizeof(BoxRow<Real>) + sizeof(SequenceStep) + sizeof(SequenceAperture<Real>) +
    sizeof(Medium<Real>) + sizeof(FaceFinish<Real>) + sizeof(Film<Real>) + sizeof(Lobe<Real>) + sizeof(Gloss<Real>) +
    sizeof(DetectorGrid<Real>) + sizeof(Emitter<Real>) + sizeof(StoredStart<Real>) + sizeof(Tuning<Real>) +
    sizeof(AimRow<Real>) + sizeof(CurvedTriangle<Real>) + sizeof(Border<Real>) + sizeof(TrueSurface<Real>) +
    sizeof(NurbsRow) + sizeof(NurbsPatch<Real>) + sizeof(Weighted<Real>);

/// The scene of a ray or of a packet of rays.
template <class Real>
using SceneOf = SceneView<Uniform<Real>>;

}  // namespace fulgor::optics
