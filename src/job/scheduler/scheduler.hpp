// Hands out the items of a job, range by range, to whichever worker is free.
//
// A job is dealt in stretches. Workers keep their sums on their devices through a stretch, and hand them in at its end,
// when every item below some number is done. So a checkpoint holds one run of items, as that of one device does.
#pragma once

#include <deque>
#include <set>

#include "core/diagnostics.hpp"
#include "job/scheduler/pacer.hpp"
#include "job/scheduler/worker_pool.hpp"

namespace fulgor {

/// How a solver's work is dealt, and where it goes.
struct Scheduling {
  std::uint64_t first_items;  ///< The most in a range for a worker whose speed is unknown.
  double most_growth;         ///< From one range of a worker to its next.
  std::size_t parcel_bytes;   ///< About what one worker's sums take.
  /// Is given what Worker::work gave. A range may come twice, or from a stretch that is then given up.
  std::function<void(ItemRange, std::string_view)> take_output;
  /// Is given each parcel of Worker::pack_sums, once a stretch is sure to be whole.
  std::function<void(std::string_view)> take_sums;
};

class Scheduler {
 public:
  /// The pool of workers and the job's pacer must outlive it, and so must all that the workers use.
  Scheduler(WorkerPool& pool, const Assignment& assignment, Scheduling scheduling, Pacer& pacer);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  /// It waits until every worker has left.
  ~Scheduler();

  /// Waits until all workers are ready. False if the job was interrupted first. Throws what one of them has thrown.
  bool wait_ready();

  /// One stretch: from `left.first` until a checkpoint is due, the job is stopped, or nothing is left. Returns where
  /// the items whose sums were taken end. If that is `left.first`, the job was stopped, and no more can be dealt.
  /// The ranges of a device that fails go to the others. Throws DeviceError once there are none.
  /// `planned` are all items of the job, for its progress.
  std::uint64_t assign(ItemRange left, ItemRange planned);

  [[nodiscard]] bool has_lost(int worker) const { return hands_[worker].state == State::gone; }

  std::set<std::string> devices_used;
  Diagnostics diagnostics;

 private:
  enum class State : std::uint8_t { starting, free, working, packing, delivering, gone };

  struct Hand {
    State state = State::starting;
    std::vector<ItemRange> ranges;  ///< Of this stretch. While it works, it is on the last.
    bool has_unpacked_sums = false;
    double share_done = 0;
    double speed = 0;  ///< Items a second, or 0 if that is unknown.
    std::uint64_t last_items = 0;
    double due = 0;          ///< When its range should end, on the clock of the stretch.
    bool is_filler = false;  ///< Its range was dealt only because others were not done yet.
  };

  [[nodiscard]] bool is_any(State state) const;
  [[nodiscard]] double items_done() const;
  /// How long a range that is dealt now should last. Unset if the stretch is to end.
  [[nodiscard]] std::optional<double> seconds_to_fill() const;
  [[nodiscard]] std::uint64_t items_for(const Hand& hand, double seconds) const;

  void order(int worker, Topic topic, State state, ItemRange range = {});
  void hand_out();
  void give(int worker, ItemRange& from, double seconds);
  /// Waits briefly for a message, and acts on it.
  void listen();
  void lose(const Message& failure);
  /// False if a device was lost on the way, and there is work to do again.
  bool gather();

  WorkerPool& pool_;
  Scheduling scheduling_;
  Pacer& pacer_;
  Chore gathering_;
  std::vector<Hand> hands_;

  // Of the stretch.
  Stopwatch clock_;
  double closing_time_ = 0;
  ItemRange unassigned_;
  std::deque<ItemRange> orphans_;  ///< The ranges of lost devices.
};

}  // namespace fulgor
