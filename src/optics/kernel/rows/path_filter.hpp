// The rows of the filters by which detectors take only the light of certain paths.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor::optics {

/// Some bits of a history's marks.
struct Counter {
  u32 shift = 0;
  u32 most = 0;  ///< All its bits.

  HOST_DEVICE u32 in(u64 marks) const { return u32(marks >> shift) & most; }
};

/// The bit of a clause's `event_kinds` for leaving a source. Its labels are then sources.
constexpr u32 kEmission = 4;

/// It counts certain events.
struct Clause {
  Range labels;
  u32 event_kinds;  ///< A bit for each.
  Counter counter;
  Counter after;  ///< If it has bits, events count only once this has counted one.
  int is_last;    ///< Such a kind of event at any other face clears it.
};

/// One step of a program that works on a stack of truths.
struct PathFilterStep {
  enum class Kind : int { count, stray, negate, both, either };  // NOLINT(performance-enum-size): as its neighbours.

  Kind kind;
  Counter counter;
  u32 least, most;
};

}  // namespace fulgor::optics
