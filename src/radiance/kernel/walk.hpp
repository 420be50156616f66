// Walks each ray through the scene once, whatever the spectrum, and leaves its steps for the sweep.
#pragma once

#include "radiance/kernel/gas.hpp"
#include "radiance/kernel/survey.hpp"

namespace fulgor::radiance {

/// Lanes add to this many copies of the counters, so that they do not wait for one another.
constexpr u32 kWalkCounters = 256;

struct WalkCounts {
  u64 crossings = 0, steps = 0, doubtful_rays = 0;
  /// The room that some ray needed and did not have, or 0. The walk must then be done again.
  int lacking_pieces = 0, lacking_steps = 0;

  HOST_DEVICE void operator+=(const WalkCounts& more) {
    *this = {crossings + more.crossings, steps + more.steps, doubtful_rays + more.doubtful_rays,
             max(lacking_pieces, more.lacking_pieces), max(lacking_steps, more.lacking_steps)};
  }
};

/// Turns rays into steps. An item is one ray.
template <class Real, class Config>
struct Walk {
  SpaceView<Real> space;
  GasView<Real> gas;
  Mixture mixture;
  SightView<Real> sight;
  u32 first_ray, rays;
  Lists<Piece<Real>> pieces;  ///< A list of pieces for each lane.
  Lists<StepPart<Real>> steps;
  RayEnd<Real>* ends;
  float* columns;  ///< [species][ray], in molecules per cm2.
  WalkCounts* counts;

  HOST_DEVICE void operator()(u32 item, u32 lane) const {
    const Config config{mixture};
    const SceneLine<Real> ray = sight.ray(first_ray + item);
    WalkCounts& tally = counts[lane % kWalkCounters];
    PieceList<Real> list{pieces[lane], pieces.room};
    const Survey<Real> survey(space, config.has.cells, ray, list);
    if (list.has_overflowed()) return atomic_max(tally.lacking_pieces, list.most);

    StepWriter<Real, Config> writer(gas, config, steps, item);
    Visit visit;
    u32 crossings = 0;
    list.each_stretch(survey.end, [&](Piece<Real> piece, Real from, Real length) {
      if (piece.element < visit.elements.first || piece.element >= visit.elements.end)
        visit = enter(piece.element, ray);
      cross(config, visit, piece, from, length, writer);
      ++crossings;
    });
    if (writer.count > steps.room / (1 + config.has.terms)) return atomic_max(tally.lacking_steps, writer.count);

    ends[item] = {survey.glow, writer.count};
    UNROLL
    for (int species = 0; species < config.has.species; ++species)
      columns[u64(species) * rays + item] = float(writer.columns[species]) * 1e20F;
    atomic_add(tally.crossings, u64(crossings));
    atomic_add(tally.steps, u64(writer.count));
    if (survey.is_doubtful) atomic_add(tally.doubtful_rays, 1ULL);
  }

  using State = GasState<Real, Config>;

  /// The volume that a ray is in.
  struct Visit {
    Range elements;
    const BodyRow<Real>* body = nullptr;
    Projection<Real> project;
  };

  HOST_DEVICE Visit enter(int element, const SceneLine<Real>& ray) const {
    Range search{0, space.volume_count};
    while (search.size() > 1) {
      const int middle = (search.first + search.end) / 2;
      search = element < space.bodies[middle].elements.first ? Range{search.first, middle} : Range{middle, search.end};
    }
    const BodyRow<Real>& body = space.bodies[search.first];
    return {body.elements, &body, Projection<Real>(approach(body.frame, ray).line)};
  }

  HOST_DEVICE void cross(Config config, const Visit& visit, Piece<Real> piece, Real from, Real length,
                         StepWriter<Real, Config>& writer) const {
    const BodyRow<Real>& body = *visit.body;
    const int packs = state_packs(config.has.species);
    FULGOR_ASSERT(piece.element >= visit.elements.first && piece.element < visit.elements.end);
    StateId state(body.first_state + piece.element - visit.elements.first);
    bool is_uniform = true;
    State near;
    State far;
    if (config.has.cells && body.form == Form::cells) {
      const Simplex<Real, 4> cell = space.tetrahedra[body.rows.first + piece.element - visit.elements.first];
      state = cell.state_at(0);
      is_uniform = !config.has.gradients || state == cell.state_at(1) ||
                   !interpolate(packs, cell, visit.project, piece, from, length, near, far);
    }
    if (is_uniform) {
      UNROLL
      for (int pack = 0; pack < packs; ++pack) {
        const Pack<Real> values = gas.state_pack(state, packs, pack);
        for (int i = 0; i < kPack; ++i) near.of[pack * kPack + i] = far.of[pack * kPack + i] = values.of[i];
      }
    }
    writer.cross(near, far, length, body.sensitivity,
                 body.first_exact < 0 ? -1 : body.first_exact + state.get() - body.first_state);
  }

  /// The states at the ends of a stretch in a tetrahedron.
  HOST_DEVICE bool interpolate(int packs, const Simplex<Real, 4>& cell, const Projection<Real>& project,
                               Piece<Real> piece, Real from, Real length, State& near, State& far) const {
    Piercing<Real, 4> entry;
    Piercing<Real, 4> exit;
    if (!pierce(cell, project, entry, exit)) return false;
    // From the exit back, since the piece may have been cut at the ray's origin.
    const Real per_chord = 1 / greater(piece.length, exit.depth - entry.depth);
    const Real near_share = (piece.length - from) * per_chord;
    const Real far_share = greater(Real(0), (piece.length - from - length) * per_chord);
    UNROLL
    for (int i = 0; i < packs * kPack; ++i) near.of[i] = far.of[i] = 0;
    UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const Real near_weight = blended(exit.weights[corner], entry.weights[corner], near_share);
      const Real far_weight = blended(exit.weights[corner], entry.weights[corner], far_share);
      UNROLL
      for (int pack = 0; pack < packs; ++pack) {
        const Pack<Real> values = gas.state_pack(cell.state_at(corner), packs, pack);
        for (int i = 0; i < kPack; ++i) {
          near.of[pack * kPack + i] += near_weight * values.of[i];
          far.of[pack * kPack + i] += far_weight * values.of[i];
        }
      }
    }
    return true;
  }
};

}  // namespace fulgor::radiance
