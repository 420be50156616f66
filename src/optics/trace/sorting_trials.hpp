// Whether a GPU traces packets, or sorts its lanes. Which is faster depends on the scene and on the card, and both give
// the same bits. So short slices try the other way, less and less often.
#pragma once

#include <algorithm>

namespace fulgor::optics {

class SortingTrials {
 public:
  struct Slice {
    bool sorts;
    double most_ms;
  };

  [[nodiscard]] Slice next() const {
    return is_trial_due() ? Slice{!sorts_, kTrialMs} : Slice{sorts_, std::max(ms_until_trial_, kTrialMs)};
  }

  /// Takes note of the `next` slice, if all lanes had work throughout. Packets of specular rays that are `in_step`
  /// are faster than sorting, and a trial would break them up.
  void note(double ms, double segments, bool in_step) {
    const double speed = segments / ms;
    if (!is_trial_due()) {
      speed_ = speed;
      ms_until_trial_ -= ms;
      if (is_trial_due() && in_step) put_off_trial(kGrowth);
      return;
    }
    if (speed > speed_) sorts_ = !sorts_;
    const bool is_clear = std::min(speed, speed_) < kClearRatio * std::max(speed, speed_);
    put_off_trial(is_clear ? kGrowth * kGrowth : kGrowth);
  }

 private:
  static constexpr double kTrialMs = 1.5, kFirstIntervalMs = 3, kLongestIntervalMs = 500, kGrowth = 4;
  static constexpr double kClearRatio = 0.8;  ///< A way that is so much slower is not tried again soon.

  [[nodiscard]] bool is_trial_due() const { return ms_until_trial_ <= 0; }

  void put_off_trial(double growth) {
    ms_until_trial_ = interval_ms_ = std::min(growth * interval_ms_, kLongestIntervalMs);
  }

  bool sorts_ = false;
  double speed_ = 0;  ///< Segments a ms, in the last slice that was no trial.
  double interval_ms_ = kFirstIntervalMs;
  double ms_until_trial_ = kFirstIntervalMs;
};

}  // namespace fulgor::optics
