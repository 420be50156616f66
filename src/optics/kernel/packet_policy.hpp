// Whether a warp traces packets. Where they leave too many lanes waiting, as after scatter, each lane goes at its own
// pace for a while, and the longer the more often that has happened.
#pragma once

#include "device/kernel/lane.hpp"
#include "optics/kernel/features.hpp"

namespace fulgor::optics {

/// Each lane of the warp holds the same. All zeros is the policy at the start of a round.
class PacketPolicy {
 public:
  /// Whether the lanes' trees started together, and have been kept in step.
  HOST_DEVICE bool is_in_step() const { return is_in_step_ != 0; }
  /// Whether lanes that have finished their trees wait for all the others.
  HOST_DEVICE bool waits() const { return loss_ >= 0; }

  HOST_DEVICE void note_common_start() {
    if (is_in_step() || !waits()) return;
    is_in_step_ = 1;
    loss_ = kMostLoss - kMostLossAtFirst;
  }

  /// A lane has given or taken work, or the lanes have been sorted.
  HOST_DEVICE void note_broken_step() { is_in_step_ = 0; }

  /// The warp has traced `segments` since the last call, and would have traced `most` if no lane had waited.
  HOST_DEVICE void note_work(Features has, u32 segments, u32 most) {
    if (!waits()) {
      loss_ = min(loss_ + int(most), 0);
      return;
    }
    // With fewer lanes, waiting costs more than divergence does. Scattered rays diverge even when they are in step.
    const u32 least_busy = has.scatter ? 21 : 18;
    loss_ = max(loss_ + int(most * least_busy / kGpuWarpSize - segments), 0);
    if (is_in_step() && loss_ == 0) pauses_ = 0;
    // Packets that were sound until they were broken up are worth a long wait for the ends of their trees.
    const int most_loss_apart = pauses_ == 0 ? 16 * kMostLoss : has.scatter ? kMostLoss : 2 * kMostLoss;
    if (loss_ <= (is_in_step() ? kMostLoss : most_loss_apart)) return;
    loss_ = -(kFirstPause << pauses_);
    pauses_ = min(pauses_ + 1, kMostDoublings);
    is_in_step_ = 0;
  }

 private:
  static constexpr int kMostLoss = 4096, kMostLossAtFirst = 512, kFirstPause = 1 << 16;  ///< In segments.
  static constexpr u32 kMostDoublings = 6;

  u32 is_in_step_;
  int loss_;  ///< The segments that waiting has cost lately. Below 0, those that are left of a pause.
  u32 pauses_;
};

}  // namespace fulgor::optics
