#include "job/scheduler/scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/format.hpp"

namespace fulgor {
namespace {

/// A stop waits for the ranges under way, so they are short. The shortest still outlast the messages about them.
constexpr double kLongestRangeSeconds = 0.2;
constexpr double kShortestRangeSeconds = 0.01;

/// After a stop, the stretch is given up if its ranges take longer than this.
constexpr double kGraceSeconds = 0.5;

constexpr double kListenSeconds = 0.02;

/// Until a gathering has been timed.
constexpr double kParcelBytesASecond = 1e9;

}  // namespace

Scheduler::Scheduler(WorkerPool& pool, const Assignment& assignment, Scheduling scheduling, Pacer& pacer)
    : pool_(pool),
      scheduling_(std::move(scheduling)),
      pacer_(pacer),
      gathering_(pacer.gathering(double(scheduling_.parcel_bytes * pool.members().size()) / kParcelBytesASecond)),
      hands_(pool.members().size()) {
  pool_.start(assignment);
}

Scheduler::~Scheduler() {
  for (int worker = 0; worker < std::ssize(hands_); ++worker)
    if (!has_lost(worker)) pool_.send({Topic::leave, worker});
  while (std::ranges::any_of(hands_, [](const Hand& hand) { return hand.state != State::gone; })) {
    const std::optional<Message> message = pool_.receive(kListenSeconds);
    if (message && (message->topic == Topic::left || message->topic == Topic::failed))
      hands_[message->worker].state = State::gone;
  }
}

bool Scheduler::wait_ready() {
  while (is_any(State::starting)) {
    if (pacer_.is_interrupted()) return false;
    listen();
  }
  return true;
}

std::uint64_t Scheduler::assign(ItemRange left, ItemRange planned) {
  clock_ = {};
  closing_time_ = std::max(gathering_.seconds_until_due(), pacer_.checkpoint.seconds_until_due());
  unassigned_ = left;
  const auto share_done = [&] { return (double(left.first - planned.first) + items_done()) / double(planned.count()); };
  for (std::optional<Stopwatch> stop;;) {
    if (!stop && !pacer_.after_launch(0, share_done)) stop.emplace();
    if (!stop) hand_out();
    if (stop && !orphans_.empty()) return left.first;
    if (!is_any(State::working)) {
      if (gather()) return unassigned_.first;
    } else if (stop && stop->seconds() > kGraceSeconds) {
      return left.first;
    } else {
      listen();
    }
  }
}

bool Scheduler::is_any(State state) const { return std::ranges::find(hands_, state, &Hand::state) != hands_.end(); }

double Scheduler::items_done() const {
  double items = 0;
  for (const Hand& hand : hands_) {
    for (const ItemRange range : hand.ranges) items += double(range.count());
    if (hand.state == State::working) items -= (1 - hand.share_done) * double(hand.ranges.back().count());
  }
  return items;
}

std::optional<double> Scheduler::seconds_to_fill() const {
  const double now = clock_.seconds();
  if (now < closing_time_) return closing_time_ - now;
  // Nobody should wait for a slow range. One that is late is taken to need half as long again.
  std::optional<double> seconds;
  for (const Hand& hand : hands_)
    if (hand.state == State::working && !hand.is_filler)
      seconds = std::max({seconds.value_or(0), hand.due - now, (now - hand.due) / 2});
  return seconds;
}

std::uint64_t Scheduler::items_for(const Hand& hand, double seconds) const {
  const auto left = double(unassigned_.count());
  if (hand.speed == 0)
    return std::clamp(unassigned_.count() / (2 * hands_.size()), std::uint64_t{1}, scheduling_.first_items);
  double speed_of_all = 0;
  for (const Hand& other : hands_)
    if (other.state != State::gone) speed_of_all += other.speed > 0 ? other.speed : hand.speed;
  // Ranges shrink towards the end, so that all workers finish together.
  seconds = std::clamp(std::min({seconds, pacer_.seconds_left(), left / speed_of_all / 2}), kShortestRangeSeconds,
                       kLongestRangeSeconds);
  return std::uint64_t(std::clamp(hand.speed * seconds, 1.0, scheduling_.most_growth * double(hand.last_items)));
}

void Scheduler::order(int worker, Topic topic, State state, ItemRange range) {
  hands_[worker].state = state;
  pool_.send({topic, worker, range});
}

void Scheduler::hand_out() {
  for (int worker = 0; worker < std::ssize(hands_); ++worker) {
    const Hand& hand = hands_[worker];
    if (hand.state != State::free) continue;
    if (!orphans_.empty()) {
      give(worker, orphans_.front(), kLongestRangeSeconds);
      if (orphans_.front().count() == 0) orphans_.pop_front();
      continue;
    }
    if (unassigned_.count() == 0) return;
    const std::optional<double> seconds = seconds_to_fill();
    // An item that the time limit cuts short would cost the whole stretch.
    if (hand.ranges.empty() || (seconds && 1 / hand.speed < pacer_.seconds_left()))
      give(worker, unassigned_, seconds.value_or(0));
  }
}

void Scheduler::give(int worker, ItemRange& from, double seconds) {
  Hand& hand = hands_[worker];
  const ItemRange range{from.first, from.first + std::min(items_for(hand, seconds), from.count())};
  from.first = range.end;
  const double now = clock_.seconds();
  hand.is_filler = now >= closing_time_ && !hand.ranges.empty();
  hand.due = now + (hand.speed > 0 ? double(range.count()) / hand.speed : 0);
  hand.ranges.push_back(range);
  hand.last_items = range.count();
  hand.has_unpacked_sums = true;
  hand.share_done = 0;
  order(worker, Topic::work, State::working, range);
}

void Scheduler::listen() {
  const std::optional<Message> message = pool_.receive(kListenSeconds);
  if (!message) return;
  Hand& hand = hands_.at(message->worker);
  if (message->topic == Topic::failed) {
    lose(*message);
  } else if (message->topic == Topic::progress) {
    hand.share_done = message->amount;
  } else {
    hand.state = State::free;
  }
  if (message->topic == Topic::worked) {
    hand.speed = message->amount;
    if (!message->body.empty()) scheduling_.take_output(message->range, message->body);
  }
  if (message->topic == Topic::delivered) scheduling_.take_sums(message->body);
}

void Scheduler::lose(const Message& failure) {
  Hand& hand = hands_[failure.worker];
  const std::string& who = pool_.members()[failure.worker].label;
  const bool was_ready = std::exchange(hand.state, State::gone) != State::starting;
  const bool is_last = std::ranges::all_of(hands_, [](const Hand& other) { return other.state == State::gone; });
  if (!was_ready || is_last || (failure.fault != Fault::device && failure.fault != Fault::watchdog))
    throw_failure(failure, who);
  orphans_.insert(orphans_.end(), hand.ranges.begin(), hand.ranges.end());
  hand = {State::gone};
  diagnostics.warn("", formatted("{} was lost, and the others took over its rays: {}", who, failure.body), "");
}

bool Scheduler::gather() {
  const Stopwatch watch;
  for (int worker = 0; worker < std::ssize(hands_); ++worker)
    if (std::exchange(hands_[worker].has_unpacked_sums, false)) order(worker, Topic::pack, State::packing);
  while (is_any(State::packing)) listen();
  if (!orphans_.empty()) return false;

  // One at a time, so that the memory here does not grow with the pool of workers.
  for (int worker = 0; worker < std::ssize(hands_); ++worker) {
    if (std::exchange(hands_[worker].ranges, {}).empty()) continue;
    order(worker, Topic::deliver, State::delivering);
    while (is_any(State::delivering)) listen();
    if (has_lost(worker)) throw std::runtime_error(pool_.members()[worker].label + " could not hand in its sums.");
    devices_used.insert(pool_.members()[worker].device);
  }
  gathering_.note_done(watch.seconds());
  return true;
}

}  // namespace fulgor
