// Emission and absorption in local thermodynamic equilibrium, with no scattering.
// See Modest (2013), Radiative Heat Transfer, 3rd edition, for the transfer equation and its formal solution.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor::radiance {

constexpr double kFirstRadiationConstant = 1.1910429723971884e-8;  ///< 2 h c^2, in W cm4/(m2 sr).
constexpr double kSecondRadiationConstant = 1.4387768775039338;    ///< h c / k, in cm K.

/// What a stretch of gas does to light: L_out = transmitted L_in + (absorbed - exit_weight) B_in + exit_weight B_out,
/// where the source B is linear in optical depth.
/// Olson and Kunasz (1987), J. Quant. Spectrosc. Radiat. Transfer 38, 325.
template <class Real>
struct Passage {
  Real transmitted, absorbed, exit_weight;
};

/// Below this optical depth t, 1 - e^-t loses its digits.
template <class Real>
constexpr Real kThin = sizeof(Real) == 4 ? Real(0.2) : Real(0.01);

template <class Real>
HOST_DEVICE Passage<Real> passage_through(Real depth) {
  // Thin gas takes the series of the exit weight, 1 - (1 - e^-t) / t.
  const Real t = depth;
  const Real series =
      t * (Real(1. / 2) - t * (Real(1. / 6) - t * (Real(1. / 24) - t * (Real(1. / 120) - t * Real(1. / 720)))));
  const bool is_thin = t < kThin<Real>;
  const Real transmitted = quick_exp(-t);
  const Real absorbed = is_thin ? t - t * series : 1 - transmitted;
  return {is_thin ? 1 - absorbed : transmitted, absorbed, is_thin ? series : 1 - quotient(absorbed, t)};
}

/// Planck's law, B = scale / (e^(c2 nu / T) - 1). With scale = c1 nu^3 it is in W/(m2 sr cm-1).
/// `wavenumber` is in cm-1, and `c2_over_t` is c2 / T, in cm.
template <class Real>
HOST_DEVICE Real planck(Real scale, Real wavenumber, Real c2_over_t) {
  const Passage<Real> boltzmann = passage_through(wavenumber * c2_over_t);
  return scale * boltzmann.transmitted / boltzmann.absorbed;
}

/// Planck's law, quicker, for photons that are not far below k T: wavenumber * c2_over_t >= kThin.
template <class Real>
HOST_DEVICE Real planck_of_short_waves(Real scale, Real wavenumber, Real c2_over_t) {
  const Real boltzmann = quick_exp(-wavenumber * c2_over_t);
  return quotient(scale * boltzmann, 1 - boltzmann);
}

/// Beyond this photon energy, in k T, gas is dark: steps are not refined for it, and its source is not bent further.
constexpr double kDarkEnergy = 80;

/// The light that a step sends out of its near end. Planck's law is convex in temperature, so a straight source
/// would be too bright. This one is a parabola, with B'' / B' = (x - 2) / T for photons of x k T.
template <class Real>
class BentSource {
 public:
  HOST_DEVICE BentSource(Real near_c2_over_t, Real far_c2_over_t)
      : energy_scale_((near_c2_over_t + far_c2_over_t) * Real(0.5 / kDarkEnergy)),
        warming_(quotient(near_c2_over_t - far_c2_over_t, 6 * energy_scale_)) {}

  HOST_DEVICE Real emission(const Passage<Real>& gas, Real wavenumber, Real near_source, Real far_source) const {
    const Real bend = lesser(greater(wavenumber * energy_scale_ - Real(2 / kDarkEnergy), Real(0)), Real(1));
    // The sag counts three times as much in thick gas as in thin. This is within 7 % of its true weight.
    const Real sag = warming_ + 2 * warming_ * (gas.exit_weight * gas.exit_weight * gas.exit_weight);
    const Real far_weight = (gas.absorbed - gas.exit_weight) * (1 - bend * sag);
    return gas.absorbed * near_source + far_weight * (far_source - near_source);
  }

 private:
  Real energy_scale_, warming_;
};

/// The optical depth of a Malkmus band, 2a (sqrt(1 + X / a) - 1), with Curtis and Godson's mean a = Y / X.
/// `weak` is X, the sum of k u along the path; `strong` is Y, the sum of k u a.
/// Malkmus (1967), J. Opt. Soc. Am. 57, 323. For the Curtis-Godson approximation see Goody and Yung (1989), Atmospheric
/// Radiation, 2nd edition, chapter 6.
template <class Real>
HOST_DEVICE Real malkmus_depth(Real weak, Real strong) {
  return strong > 0 ? 2 * weak / (1 + sqrt(1 + weak * (weak / strong))) : 0;
}

}  // namespace fulgor::radiance
