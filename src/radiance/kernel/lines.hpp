// Cross-sections from spectral lines, in two passes: the shape of each line in each state, and their sum at each point.
// Strengths, widths and shifts scale with temperature and pressure as HITRAN defines them: Rothman and others (1998),
// J. Quant. Spectrosc. Radiat. Transfer 60, 665, appendix A.
#pragma once

#include "radiance/kernel/transfer.hpp"
#include "radiance/kernel/voigt.hpp"

namespace fulgor::radiance {

/// A wavenumber in cm-1, as a sum of two parts: one float at 2300 cm-1 is coarser than a cold line is wide.
template <class Real>
struct alignas(2 * sizeof(Real)) Wavenumber {
  Real coarse, fine;
};

template <class Real>
struct LineRow {
  Wavenumber<Real> center;
  /// ln of S Q(T) / Q(296) without its Boltzmann and stimulated factors, in 1e-20 cm. As a logarithm, since the S of
  /// a hot line at 296 K is far below the smallest float.
  Real log_strength;
  Real lower_energy, air_width, self_width, width_exponent, air_shift;
  int isotopologue;  ///< Its row among the isotopologues.
};

/// One isotopologue in one state.
template <class Real>
struct EmitterRow {
  Real c2_over_t;      ///< c2 / T, in cm.
  Real log_chill;      ///< ln(296 K / T)
  Real air, own;       ///< Partial pressures, in atm.
  Real log_partition;  ///< ln(Q(296) / Q(T))
  Real speed_squared;  ///< k T / (m c^2)
};

template <class Real>
struct alignas(16) LineShape {
  Wavenumber<Real> center;
  Real lorentz, variance;  ///< The Lorentz half width in cm-1, and the Doppler variance in cm-2.
  Real strength;           ///< 1e-20 cm per molecule.
};

/// Finds the centre, widths and strength of lines. An item is one line in one state.
template <class Real>
struct ShapeLines {
  const LineRow<Real>* lines;
  const EmitterRow<Real>* emitters;  ///< [state][isotopologue]
  LineShape<Real>* shapes;           ///< [state][line]
  u32 line_count, isotopologues;

  HOST_DEVICE void operator()(u32 item, u32 /*lane*/) const {
    const LineRow<Real> line = lines[item % line_count];
    const EmitterRow<Real> gas = emitters[item / line_count * isotopologues + line.isotopologue];
    const Real wavenumber = line.center.coarse;
    const Real stimulated = passage_through(gas.c2_over_t * wavenumber).absorbed;
    shapes[item] = {{wavenumber, line.center.fine + line.air_shift * gas.air},
                    exp(line.width_exponent * gas.log_chill) * (gas.air * line.air_width + gas.own * line.self_width),
                    square(wavenumber) * gas.speed_squared,
                    exp(line.log_strength + gas.log_partition - gas.c2_over_t * line.lower_energy) * stimulated};
  }
};

/// Adds the lines `present` to the cross-sections, so that any number can be done a part at a time. An item is one
/// spectral point in one state.
template <class Real>
struct SumLines {
  const LineShape<Real>* shapes;
  const Wavenumber<Real>* points;
  const Range* reach;    ///< For each point, the lines whose wings reach it.
  Real* cross_sections;  ///< [state][point], in 1e-20 cm2 per molecule.
  u32 point_count;
  Range present;
  Range reached;  ///< The points that those lines reach.

  HOST_DEVICE void operator()(u32 item, u32 /*lane*/) const {
    constexpr int kRun = 64;  // Lines are summed in runs, so that weak wings are not rounded away.
    const u32 state = item / reached.size();
    const u32 point = reached.first + item % reached.size();
    const Wavenumber<Real> here = points[point];
    const LineShape<Real>* row = shapes + u64(state) * present.size();
    const int end = min(reach[point].end, present.end) - present.first;
    Real total = 0;
    for (int first = max(reach[point].first - present.first, 0); first < end; first += kRun) {
      Real sum = 0;
      for (int i = first; i < min(first + kRun, end); ++i) {
        const LineShape<Real> line = row[i];
        const Real detuning = (here.coarse - line.center.coarse) + (here.fine - line.center.fine);
        sum += line.strength * voigt_profile(detuning, line.lorentz, line.variance);
      }
      total += sum;
    }
    cross_sections[u64(state) * point_count + point] += total;
  }
};

}  // namespace fulgor::radiance
