// States of gas, and the steps through them.
#pragma once

#include "radiance/kernel/space.hpp"
#include "radiance/kernel/transfer.hpp"

namespace fulgor::radiance {

/// The number density of an ideal gas at 1 atm and 1 K, in 1e20 molecules per cm3.
constexpr double kDensityConstant = 101325 / 1.380649e-23 * 1e-26;

/// A state holds these properties, and then a mole fraction for each species, padded to whole packs.
enum Property : int {  // NOLINT(performance-enum-size): these are indices.
  kTemperature,        ///< K
  kPressure,           ///< atm
  kAbsorption,         ///< The grey absorption coefficient, per unit length.
  kSoot,  ///< C times the volume fraction f of soot, which absorbs as C f / wavelength (the Rayleigh limit).
  kFractions,
};

HOST_DEVICE constexpr int state_packs(int species) { return (kFractions + species + kPack - 1) / kPack; }

/// Where a species' cross-sections are. Its grid is [outer][temperature][inner], and each Range is of nodes.
struct AbsorberRow {
  Range temperatures, inner, outer;
  int first_row;
  int first_exact;  ///< The first of its rows for uniform states. Below 0 if it has none.
  int first_term;
  int outer_stride;  ///< The stride of the outer axis, in rows. If it is 0 there is no outer axis, and no second term.
  bool inner_is_pressure;
  bool is_band;  ///< For a band model the outer axis leads from k to k a at 1 atm. Otherwise it is pressure.
};

template <class Real>
struct GasView {
  const Pack<Real>* states;
  const Real* nodes;
  Real centimetres;    ///< The centimetres in the scene's unit of length.
  Real per_step_span;  ///< Steps for each unit of relative change.
  Real per_rise;       ///< The least steps for each unit of change in the logarithm of the source.
  Real most_wavenumber;
  AbsorberRow absorbers[kMaxSpecies];

  /// One of the `packs` packs that hold a state.
  HOST_DEVICE const Pack<Real>& state_pack(StateId state, int packs, int pack) const {
    FULGOR_ASSERT(pack < packs);
    return states[u64(state.get()) * packs + pack];
  }
};

template <class Real>
struct Bracket {
  int node;
  Real blend;
};

/// Finds the interval of an axis that holds `value`. The host has made sure that there is one, but for rounding.
/// `guess` is the node to try first.
template <class Real>
HOST_DEVICE Bracket<Real> bracket(const Real* nodes, Range axis, Real value, int& guess) {
  if (axis.size() < 2) return {0, 0};
  nodes += axis.first;
  Real low = nodes[guess];
  Real high = nodes[guess + 1];
  while (value < low && guess > 0) {
    high = low;
    low = nodes[--guess];
  }
  while (value > high && guess < axis.size() - 2) {
    low = high;
    high = nodes[++guess + 1];
  }
  const Real blend = quotient(value - low, high - low);
  return {guess, lesser(greater(Real(0), blend), Real(1))};
}

template <class Real, class Config>
struct GasState {
  Real of[kPack * state_packs(Config::kSpecies)];
};

/// Cuts a ray's stretches into steps, and writes them down.
template <class Real, class Config>
class StepWriter {
 public:
  using State = GasState<Real, Config>;

  HOST_DEVICE StepWriter(const GasView<Real>& gas, Config config, Lists<StepPart<Real>> steps, u32 ray)
      : gas_(gas), config_(config), step_(steps[ray]), room_(steps.room / (1 + config.has.terms)) {}

  /// Writes the steps through gas whose state is linear from `near` to `far`. `exact` is the row of a uniform state's
  /// own cross-sections, or -1.
  HOST_DEVICE void cross(const State& near, const State& far, Real length, Real sensitivity, int exact) {
    const Real even_steps = greater(Real(1), steps_needed(near, far, sensitivity));
    const Real warming = fabs(far.of[kTemperature] - near.of[kTemperature]) * Real(1 / kSecondRadiationConstant);
    const auto c2_over_t_at = [&](Real share) {
      return Real(kSecondRadiationConstant) / blended(near.of[kTemperature], far.of[kTemperature], share);
    };
    if (fabs(c2_over_t_at(0) - c2_over_t_) > 16 * kEpsilon<Real> * c2_over_t_) c2_over_t_ = c2_over_t_at(0);
    // The last step is a shorter one, so that radiance does not jump where neighbouring rays differ in their count.
    for (Real from = 0; from < 1; ++count) {
      const Real stride = config_.has.gradients ? 1 / greater(even_steps, steps_for_cool_gas(warming)) : 1;
      const Real to = lesser(from + greater(stride, 2 * kEpsilon<Real>), Real(1));
      const Real far_c2_over_t = c2_over_t_at(to);
      if (count < room_) write(near, far, (from + to) / 2, (to - from) * length, far_c2_over_t, exact);
      c2_over_t_ = far_c2_over_t;
      from = to;
    }
  }

  int count = 0;
  Real columns[Config::kSpecies]{};  ///< The column density of each species, in 1e20 molecules per cm2.

 private:
  /// Where the hottest gas is hidden or missed, the light is that of cooler gas, whose source is far steeper. This is
  /// the rate of steps that the gas in hand needs. `warming` is the stretch's change of T / c2.
  HOST_DEVICE Real steps_for_cool_gas(Real warming) const {
    const Real sensitivity = lesser(greater(gas_.most_wavenumber * c2_over_t_, Real(4)), Real(kDarkEnergy));
    return sensitivity * warming * c2_over_t_ * gas_.per_rise;
  }

  /// One step errs by about a twelfth of the relative change of the source, times that of absorption and half its own:
  /// the sweep's bent source makes up for the rest.
  HOST_DEVICE Real steps_needed(const State& near, const State& far, Real sensitivity) const {
    const auto change = [&](int i) {
      return quotient(2 * fabs(far.of[i] - near.of[i]), far.of[i] + near.of[i] + Real(1e-12));
    };
    Real broadening = 0;
    Real absorbers = greater(change(kAbsorption), change(kSoot));
    UNROLL
    for (int i = kFractions; i < kFractions + config_.has.species; ++i) {
      broadening = greater(broadening, fabs(far.of[i] - near.of[i]));
      absorbers = greater(absorbers, change(i));
    }
    const Real source = sensitivity * change(kTemperature) + change(kPressure) + broadening;
    return sqrt(source * (source / 2 + absorbers)) * gas_.per_step_span;
  }

  HOST_DEVICE void write(const State& near, const State& far, Real middle, Real length, Real far_c2_over_t, int exact) {
    const auto mean = [&](int i) { return blended(near.of[i], far.of[i], middle); };
    const Real temperature = mean(kTemperature);
    const Real pressure = mean(kPressure);
    const Real centimetres = length * gas_.centimetres;
    step_[0] = {.head{c2_over_t_, far_c2_over_t, mean(kAbsorption) * length, mean(kSoot) * centimetres}};
    const Real molecules = Real(kDensityConstant) * pressure / temperature * centimetres;
    UNROLL
    for (int species = 0; species < config_.has.species; ++species) {
      const Real fraction = mean(kFractions + species);
      columns[species] += fraction * molecules;
      write_terms(gas_.absorbers[species], guesses_[species], fraction * molecules, {temperature, pressure, fraction},
                  exact);
    }
    step_.first = &step_[1 + config_.has.terms];
  }

  struct Conditions {
    Real temperature, pressure, fraction;
  };
  struct Guess {
    int heat, inner, outer;
  };

  HOST_DEVICE void write_terms(const AbsorberRow& table, Guess& guess, Real amount, Conditions at, int exact) {
    Term<Real> term{amount, Real(table.first_exact + exact), 0, 0};
    Real second_amount = 0;
    Real second_row = term.row;
    if (exact < 0 || table.first_exact < 0) {
      const Bracket<Real> heat = bracket(gas_.nodes, table.temperatures, at.temperature, guess.heat);
      const Bracket<Real> inner =
          config_.has.corners < 4
              ? Bracket<Real>{}
              : bracket(gas_.nodes, table.inner, table.inner_is_pressure ? at.pressure : at.fraction, guess.inner);
      const Bracket<Real> outer =
          has_second_terms() ? bracket(gas_.nodes, table.outer, at.pressure, guess.outer) : Bracket<Real>{};
      const int row = table.first_row + outer.node * table.outer_stride + heat.node * table.inner.size() + inner.node;
      term = {amount * (1 - outer.blend), Real(row), heat.blend, inner.blend};
      second_amount = amount * (table.is_band ? at.pressure : outer.blend);
      second_row = Real(row + table.outer_stride);
    }
    step_[1 + table.first_term] = {.term = term};
    if (has_second_terms() && table.outer_stride > 0)
      step_[2 + table.first_term] = {.term{second_amount, second_row, term.heat_blend, term.inner_blend}};
  }

  HOST_DEVICE bool has_second_terms() const { return config_.has.terms > config_.has.species; }

  const GasView<Real>& gas_;
  Config config_;
  Lists<StepPart<Real>>::List step_;
  int room_;
  /// c2 / T where the last step ended. If the next starts there too, the sweep reuses its source function.
  Real c2_over_t_ = 0;
  Guess guesses_[Config::kSpecies]{};
};

}  // namespace fulgor::radiance
