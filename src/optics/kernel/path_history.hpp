// What a ray remembers of its past, in a few words however long that is.
#pragma once

#include "core/kernel/random.hpp"

namespace fulgor::optics {

/// Diffraction into the i-th order of a grating's list is kDiffract + i.
// NOLINTNEXTLINE(cppcoreguidelines-use-enum-class, performance-enum-size): orders are counted on from these.
enum EventCode : u32 { kReflect, kTransmit, kScatter, kDiffract };

constexpr int kEventKindBits = 10;

/// What happened at a named face. All copies of an object, and both sides of a face, have one label.
struct Event {
  u32 bits;

  HOST_DEVICE static Event of(int label, u32 kind) { return {u32(label) << kEventKindBits | kind}; }
  HOST_DEVICE int label() const { return int(bits >> kEventKindBits); }
  HOST_DEVICE u32 kind() const { return bits & ((1U << kEventKindBits) - 1); }
};

/// Orders of ghost and of scatter are counted up to one less than this.
constexpr u32 kOrders = 16;

struct PathHistory {
  u64 path = 0;   ///< From the highest bit: a hash of the source and events, both orders, and the last kind of event.
  u64 marks = 0;  ///< The counters of the path filters.
  int last_scatter = -1;  ///< The label of the face that scattered it last, or -1.

  HOST_DEVICE static PathHistory from_source(int source) { return {branch_key(0, source) & kHashMask}; }

  HOST_DEVICE u32 last_kind() const { return Event{u32(path)}.kind(); }
  HOST_DEVICE u32 ghost_order() const { return (u32(path) >> kEventKindBits) % kOrders; }
  HOST_DEVICE u32 scatter_order() const { return (u32(path) >> kEventKindBits) / kOrders % kOrders; }

  /// Both orders and `last_scatter` in one word, and a history that has only those.
  HOST_DEVICE u32 orders_and_last_scatter() const {
    return u32(last_scatter + 1) * kOrders * kOrders + (u32(path) >> kEventKindBits) % (kOrders * kOrders);
  }
  HOST_DEVICE static PathHistory with_orders_and_last_scatter(u32 word) {
    return {word % (kOrders * kOrders) << kEventKindBits, 0, int(word / (kOrders * kOrders)) - 1};
  }

  HOST_DEVICE void extend(Event event, bool is_ghost) {
    const u32 ghosts = min(ghost_order() + u32(is_ghost), kOrders - 1);
    const u32 scatters = min(scatter_order() + u32(event.kind() == kScatter), kOrders - 1);
    path = (branch_key(path, event.bits) & kHashMask) | (scatters * kOrders + ghosts) << kEventKindBits | event.kind();
    if (event.kind() == kScatter) last_scatter = event.label();
  }

  /// Marks a path whose ghost order is 0 as a first-order ghost, without adding an event.
  HOST_DEVICE void count_ghost() { path |= 1U << kEventKindBits; }

  static constexpr u64 kHashMask = ~(u64(kOrders * kOrders << kEventKindBits) - 1);
};

}  // namespace fulgor::optics
