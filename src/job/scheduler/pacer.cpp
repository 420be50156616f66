#include "job/scheduler/pacer.hpp"

#include <algorithm>
#include <limits>
#include <thread>

namespace fulgor {
namespace {

constexpr double kFirstRoundSeconds = 0.5;
constexpr double kRoundSeconds = 2;
constexpr double kCheckpointSeconds = 5;
constexpr double kChoreShare = 0.02;

/// The longest sleep, so that an interruption is seen soon.
constexpr double kNapSeconds = 0.05;

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

}  // namespace

Pacer::Pacer(const RunOptions& options, bool on_gpu)
    : snapshot(std::min(kFirstRoundSeconds, options.checkpoint_seconds.value_or(kNoLimit)) / 2,
               options.checkpoint_seconds ? kNoLimit : 2 * kChoreShare),
      checkpoint(options.checkpoint_seconds.value_or(kCheckpointSeconds),
                 options.checkpoint_seconds ? kNoLimit : kChoreShare),
      options_(options),
      rest_per_work_(on_gpu ? 1 / options.gpu_share - 1 : 0) {}

double Pacer::seconds_left() const { return options_.time_limit.value_or(kNoLimit) - seconds(); }

Chore Pacer::gathering(double likely_seconds) const {
  return {options_.checkpoint_seconds.value_or(kCheckpointSeconds),
          options_.checkpoint_seconds ? kNoLimit : 2 * kChoreShare, likely_seconds};
}

bool Pacer::after_launch(double ms, const std::function<double()>& share_done) {
  if (options_.progress && progress_.is_due())
    progress_.run([&] {
      options_.progress(
          std::clamp(std::max(share_done(), seconds() / options_.time_limit.value_or(kNoLimit)), 0.0, 1.0));
    });
  rest_owed_ += ms / 1e3 * rest_per_work_;
  while (rest_owed_ > 0 && may_go_on()) {
    const Stopwatch nap;
    std::this_thread::sleep_for(std::chrono::duration<double>(std::min(rest_owed_, kNapSeconds)));
    rest_owed_ -= nap.seconds();
  }
  return may_go_on();
}

double Pacer::round_seconds() const {
  const double usual = std::min(std::clamp(seconds(), kFirstRoundSeconds, kRoundSeconds),
                                options_.checkpoint_seconds.value_or(kRoundSeconds));
  return std::min(usual, 0.7 * seconds_left());  // A round that the time limit cuts short is wasted.
}

}  // namespace fulgor
