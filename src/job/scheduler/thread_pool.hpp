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
  void put(Message message);
  /// Unset if none came in that time.
  std::optional<Message> take(double seconds);
  [[nodiscard]] bool is_empty() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Message> messages_;
};

class ThreadPool final : public WorkerPool {
 public:
  /// Throws InputError if the slice of `options` is unsafe on one of the devices.
  ThreadPool(const std::vector<std::shared_ptr<Device>>& devices, const RunOptions& options);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() override;

  [[nodiscard]] const std::vector<Member>& members() const override { return members_; }
  void start(const Assignment& assignment) override;
  void send(const Envelope& order) override;
  std::optional<Message> receive(double seconds) override { return answers_.take(seconds); }

 private:
  struct Station {
    std::shared_ptr<Device> device;
    double slice_ms;
    std::unique_ptr<Mailbox> orders;
    std::thread thread;
  };

  void end_threads();
  void answer(int worker, Message message);
  /// A worker's thread. Its last message goes once it has let go of all that is the job's.
  void attend(int worker, WorkerMaker make);
  void obey(int worker, const WorkerMaker& make);

  double gpu_share_;
  std::vector<Member> members_;
  std::vector<Station> stations_;
  Mailbox answers_;
};

}  // namespace fulgor
