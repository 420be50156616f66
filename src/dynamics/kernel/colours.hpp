// Graph colouring of new contacts, so that those of one colour can be solved in parallel. In each round a contact
// proposes a colour, and gets it if no other at its bodies proposed the same: see Johansson (1999), "Simple distributed
// Delta+1-coloring of graphs". Choices are hashes of the pair and the step, so they do not depend on timing.
#pragma once

#include "core/kernel/random.hpp"
#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

constexpr u32 kColourRounds = 6;

/// The last colours are kept for contacts with static or kinematic bodies. Those are then solved last, and a tray with
/// a thousand contacts on top still has colours for the floor.
constexpr u32 kFloorColours = 4;

HOST_DEVICE u64 pair_key(const Manifold& manifold) { return mix(u64(manifold.owner) << 32 | manifold.other); }

struct ColourWork {
  WorldView world;
  u32 round;

  HOST_DEVICE Manifold& manifold(u32 item) const { return world.next().manifolds[world.uncoloured[item]]; }
  HOST_DEVICE u32& proposal(u32 item) const { return world.groups[world.uncoloured[item]]; }

  template <class Visit>
  HOST_DEVICE void for_dynamic_bodies(const ContactConstraint& touch, Visit visit) const {
    visit(world.claims[touch.a]);
    if (world.is_dynamic(touch.b)) visit(world.claims[touch.b]);
  }
};

struct ProposeColours : ColourWork {
  HOST_DEVICE u32 choose(const Manifold& contact) const {
    u32 used = 0;
    u32 rivals = 0;
    for_dynamic_bodies(contact.touch, [&](const Claims& claims) {
      used |= claims.used;
      rivals = max(rivals, claims.uncoloured);
    });
    const bool is_floor = !world.is_dynamic(contact.touch.b);
    const u64 luck = draw(pair_key(contact) + world.step_state->outcome.steps, round);
    // If every contact of a crowded body proposed, they would always clash.
    constexpr u32 kMaxProposers = 8;
    if (!(is_floor && round < 2) && u32(luck >> 32) % rivals >= kMaxProposers) return kNone;

    u32 free = ~used & ((1U << (is_floor ? kColours : kColours - kFloorColours)) - 1);
    if (free == 0) return kNone;
    if (is_floor) free = reverse_bits(free);
    const u32 choices = is_floor ? 1U << round : rivals == 1 ? 1 : (2 * rivals) << round;
    for (u32 skip = u32(luck) % min(choices, u32(count_ones(free))); skip > 0; --skip) free &= free - 1;
    const auto from_top = u32(leading_zeros(free & ~(free - 1)));
    return is_floor ? from_top : 31 - from_top;
  }

  HOST_DEVICE void operator()(u32 item) const {
    const Manifold& contact = manifold(item);
    if (contact.touch.colour != kNone) return;
    const u32 colour = proposal(item) = choose(contact);
    if (colour == kNone) return;
    for_dynamic_bodies(contact.touch, [&](Claims& claims) {
      if ((atomic_or(claims.proposed, 1U << colour) >> colour & 1) != 0)
        atomic_or(claims.contested[round % 2], 1U << colour);
    });
  }
};

struct GrantColours : ColourWork {
  HOST_DEVICE void operator()(u32 item) const {
    ContactConstraint& touch = manifold(item).touch;
    if (touch.colour != kNone) return;
    u32 contested = 0;
    for_dynamic_bodies(touch, [&](Claims& claims) {
      contested |= claims.contested[round % 2];
      atomic_store(claims.proposed, 0U);
      atomic_store(claims.contested[1 - round % 2], 0U);
    });
    const u32 colour = proposal(item);
    if (colour == kNone || (contested >> colour & 1) != 0) return;
    touch.colour = colour;
    for_dynamic_bodies(touch, [&](Claims& claims) {
      atomic_or(claims.used, 1U << colour);
      atomic_add(claims.uncoloured, ~0U);
    });
  }
};

}  // namespace fulgor::dynamics
