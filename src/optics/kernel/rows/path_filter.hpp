// The rows of the filters by which detectors take only the light of certain paths.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor::optics {

/// A saturating counter in some bits of PathHistory::marks.
struct Counter {
  u32 shift = 0;
  u32 most = 0;  ///< Its largest value, which is also the mask of its bits.

  HOST_DEVICE u32 in(u64 marks) const { return u32(marks >> shift) & most; }
};

/// The bit of a clause's `event_kinds` for leaving a source. Its labels are then sources.
constexpr u32 kEmission = 4;

/// One clause of a filter, which counts certain events at certain faces.
struct Clause {
  Range labels;
  u32 event_kinds;  ///< A bit for each kind of event that counts.
  Counter counter;
  Counter after;  ///< If this counter has any bits, events count only once it is above 0.
  int is_last;    ///< If not 0, an event of those kinds at any other face clears the counter.
};

/// One instruction of a filter, which works on a stack of booleans.
struct PathFilterStep {
  enum class Kind : int { count, stray, negate, both, either };  // NOLINT(performance-enum-size): as its neighbours.

  Kind kind;
  Counter counter;
  u32 least, most;
};

}  // namespace fulgor::optics
