// A scatter model: its keys and its BSDF. Each file of kinds/ defines one, in a function of the file's name.
#pragma once

#include <functional>

#include "fulgor/optics/finish.hpp"
#include "schema/key.hpp"

namespace fulgor::optics {

/// A smooth surface, whose BSDF is 4 pi^2 delta_n^2 cos(theta_i) cos(theta_s) S(Delta / wavelength) / wavelength^4,
/// where S is the power spectral density of its height (Rayleigh-Rice theory: Stover, Optical Scattering, 3rd ed.,
/// 2012).
struct Roughness {
  double wavelength;  ///< nm. S integrates to sigma^2 over the frequencies below 1 / wavelength.
  double sigma;       ///< The rms height, in nm.
  double delta_n;     ///< The step in index.
};

/// A BSDF that depends only on Delta, the distance between the scattered and the specular direction once both are
/// projected on the face.
struct RadialBsdf {
  std::function<double(double delta)> at;  ///< In 1/sr, or on any scale if the model is normalised or has a roughness.
  double shoulder;                         ///< The Delta within which the BSDF is level.
  std::optional<Roughness> roughness;      ///< If set, `at` is S, at the roughness's wavelength.
};

struct ScatterKey {
  std::string_view name;
  AboutKey about;
  double Scatter::* member = nullptr;  ///< If null, the value is in Scatter::parameters, under the key's name.
  Presence presence = Presence::required;
};

struct ScatterModelType {
  std::optional<ScatterModel> model;  ///< Its enumerator, if it has one.
  std::string_view word;
  std::string_view text;  ///< For the manual: its BSDF.
  std::vector<ScatterKey> keys;
  /// If true, `reflect` and `transmit` are the fractions that are scattered. Otherwise they are factors on the BSDF.
  bool is_normalized = false;
  bool is_polish = false;  ///< It describes the faint halo about a specular ray.
  /// Null for the two models that kernels sample in ways of their own: the Lambertian and the measured one.
  RadialBsdf (*bsdf)(const Scatter& scatter) = nullptr;
};

/// In the order of ScatterModel, followed by those that have no enumerator.
const std::vector<ScatterModelType>& scatter_model_types();
inline const ScatterModelType& type_of(const Scatter& scatter) {
  return scatter_model_types().at(std::size_t(scatter.model));
}

}  // namespace fulgor::optics

// The build writes this, with a declaration for each file in kinds/.
#include <scatter_models.inc>
