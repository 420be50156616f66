// The transfer equation along a ray's steps, outward from the sensor. A lane carries four spectral points.
#pragma once

#include "radiance/kernel/steps.hpp"
#include "radiance/kernel/transfer.hpp"

namespace fulgor::radiance {

/// The strides from a term's row to those that it is interpolated with, in packs.
struct TermStrides {
  u32 heat, inner;
};

/// All that depends on wavelength, in packs of points.
template <class Real>
struct SpectrumView {
  const Pack<Real>* wavenumbers;
  const Pack<Real>* planck_scales;
  const Pack<float>* cross_sections;  ///< [row][pack], in 1e-20 cm2 per molecule.
  u32 points, packs;
  Real least_wavenumber;
  TermStrides strides[kMaxTerms];
};

/// Integrates the transfer equation. An item is a pack of one ray. Items go through all rays for a few packs before the
/// next few, so that the part of the tables in use stays in the L1 cache.
template <class Real, class Config>
struct Sweep {
  SpectrumView<Real> spectrum;
  Mixture mixture;
  Lists<StepPart<Real>> steps;
  const RayEnd<Real>* ends;
  float* radiance;  ///< Radiance and transmittance are [ray][point].
  float* transmittance;
  u32 rays;
  u32 packs_together;

  HOST_DEVICE void operator()(u32 item, u32 /*lane*/) const {
    const Config config{mixture};
    const u32 turn = item / packs_together;
    const u32 ray = turn % rays;
    const u32 pack = turn / rays * packs_together + item % packs_together;
    const Pack<Real> wavenumber = spectrum.wavenumbers[pack];
    const Pack<Real> scale = spectrum.planck_scales[pack];

    Pack<Real> seen{};
    Pack<Real> clear{{1, 1, 1, 1}};
    Pack<Real> last_source{};
    Real last_c2_over_t = 0;
    const auto source_at = [&](Real c2_over_t) {
      if (c2_over_t != last_c2_over_t) last_source = black_body(scale, wavenumber, c2_over_t);
      last_c2_over_t = c2_over_t;
      return last_source;
    };
    BandPath bands[Config::kBands];
    for (int band = 0; band < config.has.bands; ++band) bands[band] = {};
    const int parts = 1 + config.has.terms;
    const int count = ends[ray].steps;
    auto step = steps[ray];
    for (int done = 0; done < count; ++done, step.first = &step[parts]) {
      for (int part = 0; part < parts; ++part) prefetch(&step[parts + part]);
      const StepHead<Real> head = StepPart<Real>(step[0]).head;
      Pack<Real> depth;
      for (int i = 0; i < kPack; ++i) depth.of[i] = head.grey_depth + head.soot_depth * wavenumber.of[i];
      const int plain_terms = config.has.terms - 2 * config.has.bands;
      UNROLL
      for (int term = 0; term < plain_terms; ++term) add_term(config, step, term, pack, depth);
      for (int band = 0; band < config.has.bands; ++band) {
        add_term(config, step, plain_terms + 2 * band, pack, bands[band].weak);
        add_term(config, step, plain_terms + 2 * band + 1, pack, bands[band].strong);
        bands[band].add_growth(depth);
      }

      const Pack<Real> near_source = source_at(config.has.gradients ? head.near_c2_over_t : head.far_c2_over_t);
      const Pack<Real> far_source = config.has.gradients ? source_at(head.far_c2_over_t) : near_source;
      const BentSource<Real> source(head.near_c2_over_t, head.far_c2_over_t);
      for (int i = 0; i < kPack; ++i) {
        const Passage<Real> gas = passage_through(depth.of[i]);
        const Real emission = config.has.gradients
                                  ? source.emission(gas, wavenumber.of[i], near_source.of[i], far_source.of[i])
                                  : gas.absorbed * near_source.of[i];
        seen.of[i] += clear.of[i] * emission;
        clear.of[i] *= gas.transmitted;
      }
    }

    NO_UNROLL
    for (int body = 0; body < 2; ++body) {
      const Real weight = ends[ray].glow.weight[body];
      if (weight == 0) continue;
      const Pack<Real> source = black_body(scale, wavenumber, ends[ray].glow.c2_over_t[body]);
      for (int i = 0; i < kPack; ++i) seen.of[i] += clear.of[i] * weight * source.of[i];
    }
    for (u32 i = 0; i < kPack; ++i) {
      const u32 point = pack * kPack + i;
      if (point >= spectrum.points) break;
      radiance[u64(ray) * spectrum.points + point] = float(seen.of[i]);
      transmittance[u64(ray) * spectrum.points + point] = float(clear.of[i]);
    }
  }

  HOST_DEVICE Pack<Real> black_body(const Pack<Real>& scale, const Pack<Real>& wavenumber, Real c2_over_t) const {
    Pack<Real> source;
    if (spectrum.least_wavenumber * c2_over_t >= kThin<Real>) {
      for (int i = 0; i < kPack; ++i) source.of[i] = planck_of_short_waves(scale.of[i], wavenumber.of[i], c2_over_t);
    } else {
      for (int i = 0; i < kPack; ++i) source.of[i] = planck(scale.of[i], wavenumber.of[i], c2_over_t);
    }
    return source;
  }

  /// The sums of the Curtis-Godson approximation, from the sensor on.
  struct BandPath {
    Pack<Real> weak, strong, reached;

    HOST_DEVICE void add_growth(Pack<Real>& depth) {
      for (int i = 0; i < kPack; ++i) {
        const Real total = greater(reached.of[i], malkmus_depth(weak.of[i], strong.of[i]));
        depth.of[i] += total - reached.of[i];
        reached.of[i] = total;
      }
    }
  };

  HOST_DEVICE void add_term(Config config, Lists<StepPart<Real>>::List step, int index, u32 pack,
                            Pack<Real>& depth) const {
    const Term<Real> term = StepPart<Real>(step[1 + index]).term;
    const TermStrides stride = spectrum.strides[index];
    const u32 corner = u32(term.row) * spectrum.packs + pack;
    const auto add = [&](u32 offset, Real amount) {
      const Pack<float> cross_section = spectrum.cross_sections[corner + offset];
      for (int i = 0; i < kPack; ++i) depth.of[i] += amount * cross_section.of[i];
    };
    if (config.has.corners == 1) return add(0, term.amount);
    const Real warm = term.amount * term.heat_blend;
    const Real cool = term.amount - warm;
    const Real inner = config.has.corners == 4 ? term.inner_blend : 0;
    add(0, cool * (1 - inner));
    add(stride.heat, warm * (1 - inner));
    if (config.has.corners == 2) return;
    add(stride.inner, cool * inner);
    add(stride.heat + stride.inner, warm * inner);
  }
};

}  // namespace fulgor::radiance
