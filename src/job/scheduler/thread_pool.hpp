// The workers of one process: a thread for each of its devices.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "fulgor/run_options.hpp"
#include "job/scheduler/worker_pool.hpp"

namespace fulgor {

class Mailbox {
 public:
  void put(Letter letter);
  /// Unset if none came in that time.
  std::optional<Letter> take(double seconds);
  [[nodiscard]] bool is_empty() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Letter> letters_;
};

class ThreadCrew final : public Crew {
 public:
  /// Throws InputError if the slice of `options` is unsafe on one of the devices.
  ThreadCrew(const std::vector<std::shared_ptr<Device>>& devices, const RunOptions& options);
  ThreadCrew(const ThreadCrew&) = delete;
  ThreadCrew& operator=(const ThreadCrew&) = delete;
  ~ThreadCrew() override;

  [[nodiscard]] const std::vector<Member>& members() const override { return members_; }
  void start(const Assignment& assignment) override;
  void send(const Envelope& order) override;
  std::optional<Letter> receive(double seconds) override { return answers_.take(seconds); }

 private:
  struct Station {
    std::shared_ptr<Device> device;
    double slice_ms;
    std::unique_ptr<Mailbox> orders;
    std::thread thread;
  };

  void end_threads();
  void answer(int worker, Letter letter);
  /// A worker's thread. Its last letter goes once it has let go of all that is the job's.
  void attend(int worker, WorkerMaker make);
  void obey(int worker, const WorkerMaker& make);

  double gpu_share_;
  std::vector<Member> members_;
  std::vector<Station> stations_;
  Mailbox answers_;
};

}  // namespace fulgor
