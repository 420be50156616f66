// Sources, flattened into the rows that kernels read.
#pragma once

#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "geometry/mesh_rows.hpp"
#include "optics/kernel/rows/source.hpp"
#include "optics/scene/assembly.hpp"
#include "optics/scene/lookup_rows.hpp"
#include "optics/sources/source_share.hpp"
#include "optics/sources/spectrum.hpp"

namespace fulgor::optics {

template <class Real>
struct EmitterRows {
  std::vector<Emitter<Real>> emitters;
  std::vector<SpectrumStep> spectrum_steps;
  std::vector<Piece<Real>> pieces;
  std::vector<StoredStart<Real>> stored_starts;
  std::vector<SourceShare> sources;
  bool continua = false;
  bool are_weighted = false;  ///< Some source or wavelength has another share of the rays than of the power.

  [[nodiscard]] bool are_rich() const;
  [[nodiscard]] bool are_random() const;
};

/// What sources refer to in the other tables.
template <class Real>
struct EmitterContext {
  const Assembly& assembly;
  const std::vector<SourceSpectrum>& spectra;  ///< The spectrum of each source.
  const std::vector<double>& wavelengths;
  const std::vector<int>& first_faces;  ///< The first row among the faces of each part.
  MeshRows<Real>& meshes;
  LookupRows<Real>& lookups;
  Diagnostics& diagnostics;
};

template <class Real>
EmitterRows<Real> make_emitters(const EmitterContext<Real>& context);

}  // namespace fulgor::optics
