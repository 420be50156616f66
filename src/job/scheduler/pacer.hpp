// The clock of a job, for any solver: how long its rounds are, when it rests, and when it stops.
// Nothing that is decided here may change a bit of a result.
#pragma once

#include <algorithm>
#include <functional>

#include "core/stopwatch.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor {

/// A chore that is due at intervals, but may take only a small share of the time.
class Chore {
 public:
  Chore(double interval_seconds, double most_share, double likely_cost = 0)
      : interval_(interval_seconds), most_share_(most_share), cost_(likely_cost) {}

  [[nodiscard]] double seconds_until_due() const { return std::max(interval_, cost_ / most_share_) - since_.seconds(); }
  [[nodiscard]] bool is_due() const { return seconds_until_due() <= 0; }

  void run(const std::function<void()>& chore) {
    const Stopwatch watch;
    chore();
    note_done(watch.seconds());
  }

  void note_done(double cost) {
    cost_ = cost;
    since_ = {};
  }

 private:
  double interval_;
  double most_share_;
  double cost_;
  Stopwatch since_;
};

class Pacer {
 public:
  /// The options must outlive it.
  Pacer(const RunOptions& options, bool on_gpu);

  /// Rests as the GPU's share asks, and reports `share_done` now and then. Returns whether the job may go on.
  bool after_launch(double ms, const std::function<double()>& share_done);

  [[nodiscard]] bool is_interrupted() const { return options_.interrupted && options_.interrupted(); }
  [[nodiscard]] bool may_go_on() const { return !is_interrupted() && seconds_left() > 0; }

  /// How long the next round should last: briefly at first, so that an early stop has something to show.
  [[nodiscard]] double round_seconds() const;

  void restart() { watch_ = {}; }
  [[nodiscard]] double seconds() const { return watch_.seconds(); }
  [[nodiscard]] double seconds_left() const;

  /// The chore of collecting the sums of several devices, which is thought to take `likely_seconds`.
  [[nodiscard]] Chore gathering(double likely_seconds) const;

  Chore snapshot;    ///< Copying the finished rounds to the host.
  Chore checkpoint;  ///< Writing that copy to the disk.

 private:
  const RunOptions& options_;
  double rest_per_work_;
  double rest_owed_ = 0;
  Chore progress_{0.1, 0.01};
  Stopwatch watch_;
};

}  // namespace fulgor
