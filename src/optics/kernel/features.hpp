// What a scene contains. A GPU kernel is compiled for one set of these, and the branches it does not need vanish.
#pragma once

#include "geometry/kernel/surface.hpp"

namespace fulgor::optics {

struct Features {
  SurfaceFeatures surfaces;
  bool meshes;
  bool smooth;       ///< Meshes with corner normals.
  bool object_tree;  ///< Some zone has so many objects that they need a BVH.
  bool contacts;     ///< Objects that touch, nest or overlap.
  bool sequences;    ///< Lenses whose solids let light meet their faces out of order, or have virtual apertures.
  bool stray_rules;  ///< At some face total reflection is stray and partial is not, or the reverse; or transmission is.
  bool films;        ///< Coatings or metals, which need complex amplitudes.
  bool absorption;   ///< Absorption in the bulk.
  bool volume_scatter;  ///< Scatter in the bulk.
  bool coating_tables;
  bool polarizers;
  bool scatter;  ///< Lobes of any kind, and so pending scatter.
  bool gloss;
  bool gratings;
  bool continua;        ///< Wavelengths between the lines.
  bool weights;         ///< Source rays of unequal power.
  bool rich_sources;    ///< Sources other than points, ellipses and rectangles that shine into a cone.
  bool rich_detectors;  ///< Detectors that keep more than irradiance.
  bool chance;          ///< Random choices after the source: roulette, Monte Carlo or scatter.
  bool split_limit;     ///< `max_splits` is set.
  bool paths;
  bool path_filters;  ///< Some detector takes only the light of certain paths.
  bool tuned;         ///< Some face has a count of children, a threshold or an aim of its own.
  bool aims;
  bool study;             ///< The trace answers a question about the scene: see Study.
  bool compact;           ///< The scene's tables fit in shared memory, and a ray's face and hits can share a word.
  bool shaped_detectors;  ///< Detectors that are curved, tilted or not centred on their faces.
  bool far_fields;
  bool shared_roulette;  ///< Neighbouring rays may play roulette together: see RootOf::stratum.
};

template <class Real>
constexpr u32 kCompactQuads = 128 * sizeof(Real);
constexpr int kCompactFaceBits = 10;
constexpr int kCompactHitBits = 20;

}  // namespace fulgor::optics
