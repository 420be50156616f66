// The flattened scene as kernels read it: plain tables in three blocks of memory.
#pragma once

#include "core/kernel/lookup.hpp"
#include "device/kernel/lane.hpp"
#include "geometry/kernel/frame.hpp"
#include "geometry/kernel/surface.hpp"
#include "geometry/kernel/triangle.hpp"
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

/// The same for the second block, of tables that are large in any case.
template <class Row>
struct BulkTable {
  u32 first_quad;
};

/// The same for the third block, which says only how to sample, and can be replaced alone.
template <class Row>
struct TuningTable {
  u32 first_quad;
};

template <class Real>
struct SceneView {
  const Quad* block;
  const Quad* bulk;
  const Quad* tuning;
  u32 quads;  ///< Of the first block.

  Table<Surface<Real>> surfaces;
  Table<Tilt<Real>> tilts;
  Table<Outline<Real>> outlines;
  Table<Asphere<Real>> aspheres;
  Table<MeshCopy<Real>> meshes;
  BulkTable<TreeNode<Real>> nodes;
  BulkTable<Triangle<Real>> triangles;
  BulkTable<CornerNormals<Real>> corner_normals;

  Table<Frame<Real>> frames;
  Table<Face> faces;
  Table<int> labels;  ///< For each pair of faces.
  Table<Contact<Real>> contacts;
  Table<Zone<Real>> zones;
  Table<int> zone_trees;          ///< With an object tree: for each zone, the link to its groups.
  Table<FaceGroup<Real>> groups;  ///< Group i is the inside of solid i.
  Table<int> lists;
  int solid_count;
  int first_bulk_face;  ///< Light that solid i has scattered leaves from this face + 2i, which has no surface.

  Table<SequenceStep> sequence_steps;
  Table<u32> first_steps;
  Table<SequenceAperture<Real>> sequence_apertures;

  Table<Real> wavelengths;                        ///< nm, by line.
  Table<Medium<Real>> media;                      ///< [line * medium_count + medium]
  Table<VolumeScatterRow<Real>> volume_scatters;  ///< By medium.
  Table<Vec3<Real>> colors;                       ///< By line: the CIE's x, y and z.
  int medium_count;

  Table<FaceFinish<Real>> finishes;
  Table<Film<Real>> films;
  Table<CoatingGrid> coating_grids;
  Table<PolarizerRow<Real>> polarizers;
  Table<Lobe<Real>> lobes;
  Table<Gloss<Real>> glosses;
  Table<Order<Real>> orders;
  BulkTable<Real> numbers;
  BulkTable<Choice> choices;

  Table<DetectorGrid<Real>> detectors;
  Range far_fields;  ///< Among the detectors.
  BulkTable<Clause> clauses;
  BulkTable<PathFilterStep> path_filter_steps;
  int clause_count;

  Table<Emitter<Real>> emitters;
  BulkTable<SpectrumStep> spectrum_steps;
  BulkTable<Piece<Real>> pieces;
  BulkTable<StoredStart<Real>> stored_starts;
  int emitter_count;

  TuningTable<Tuning<Real>> face_tunings;    ///< By label.
  TuningTable<Tuning<Real>> source_tunings;  ///< By source.
  TuningTable<AimRow<Real>> aims;
  u64 seed;
  Real min_power;
  u32 split_orders, max_splits, max_hits;
  bool monte_carlo, roulette, sobol;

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

  HOST_DEVICE int label_of(int face) const { return (*this)[labels][face >> 1]; }
  HOST_DEVICE const Tuning<Real>& tuning_of(int face) const { return (*this)[face_tunings][label_of(face)]; }
  HOST_DEVICE SurfaceTables<Real> surface_tables() const {
    return {(*this)[tilts], (*this)[outlines], (*this)[aspheres]};
  }
  HOST_DEVICE const Frame<Real>& frame_of(int face) const { return (*this)[frames][(*this)[faces][face].part]; }
  HOST_DEVICE Place<Real> locate_on(Range axis, Real x) const {
    return locate((*this)[numbers] + axis.first, axis.size(), x);
  }
};

}  // namespace fulgor::optics
