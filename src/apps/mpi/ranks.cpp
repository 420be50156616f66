#include "apps/mpi/ranks.hpp"

#include <algorithm>
#include <utility>

#include "all_solvers/remote_workers.hpp"
#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "job/scheduler/packing.hpp"
#include "job/scheduler/thread_pool.hpp"

namespace fulgor::mpi {
namespace {

void sleep_for(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

/// The options that a rank needs for its devices.
std::string packed_options(const RunOptions& options) {
  std::string bytes;
  pack_list(bytes, options.device);
  pack(bytes, options.threads);
  pack(bytes, options.slice_ms);
  pack(bytes, options.gpu_share);
  return bytes;
}

RunOptions unpacked_options(std::string_view bytes) {
  Unpacker reader(bytes);
  return {.device = reader.list<std::string>(),
          .threads = reader.next<int>(),
          .slice_ms = reader.next<std::optional<double>>(),
          .gpu_share = reader.next<double>()};
}

class RankPool final : public WorkerPool {
 public:
  RankPool(Post& post, const OpenDevices& own, const RunOptions& options, std::atomic<bool>& interrupted)
      : post_(post), interrupted_(interrupted), own_(own.devices, options) {}

  /// Call it for each rank in turn.
  void enlist(const std::string& who, const std::vector<std::string>& devices) {
    first_workers_.push_back(int(members_.size()));
    for (const std::string& device : devices) members_.push_back({device, formatted("{} of {}", device, who)});
  }

  [[nodiscard]] const std::vector<Member>& members() const override { return members_; }

  void start(const Assignment& assignment) override {
    const std::string spec = assignment.spec();
    own_.start(assignment);
    for (int rank = 1; rank < post_.ranks; ++rank) post_.send({Subject::start, rank, {{}, spec}});
  }

  void send(const Envelope& order) override {
    const auto rank = int(std::ranges::upper_bound(first_workers_, order.worker) - first_workers_.begin() - 1);
    Envelope local = order;
    local.worker -= first_workers_[rank];
    if (rank == 0)
      own_.send(local);
    else
      post_.send({Subject::message, rank, {local}});
  }

  std::optional<Message> receive(double seconds) override {
    for (const Stopwatch watch; watch.seconds() < seconds;) {
      if (std::optional<Message> message = own_.receive(0)) return message;
      std::optional<Packet> packet = post_.poll();
      if (packet && packet->subject == Subject::message) {
        packet->message.worker += first_workers_[packet->rank];
        return std::move(packet->message);
      }
      if (packet) interrupted_ = true;
      if (std::optional<Message> message = own_.receive(post_.nap_seconds())) return message;
    }
    return std::nullopt;
  }

 private:
  Post& post_;
  std::atomic<bool>& interrupted_;
  ThreadPool own_;
  std::vector<Member> members_;
  std::vector<int> first_workers_;  ///< By rank.
};

/// A rank's devices, and its answer to `open`: its node, and then their names or its failure.
struct Opening {
  Opening(const Post& post, const RunOptions& options) {
    pack_list(answer.body, post.node);
    try {
      open = open_devices(options, post.local_rank);
      for (const std::shared_ptr<Device>& device : open.devices) slice_ms_for(options, *device);
      for (const std::shared_ptr<Device>& device : open.devices) pack_list(answer.body, device->name());
    } catch (...) {
      const Message failure = failure_message();
      answer.topic = Topic::failed;
      answer.fault = failure.fault;
      pack_list(answer.body, failure.body);
      exception = std::current_exception();
    }
  }

  OpenDevices open;
  Message answer{{Topic::ready}};
  std::exception_ptr exception;
};

}  // namespace

DeviceGroup open_ranks(Post& post, const RunOptions& options, std::atomic<bool>& interrupted) {
  if (post.ranks == 1) return open_device_group(options);
  for (int rank = 1; rank < post.ranks; ++rank) post.send({Subject::open, rank, {{}, packed_options(options)}});
  const Opening own(post, options);
  std::vector<Message> answers(post.ranks, own.answer);
  for (int awaited = post.ranks - 1; awaited > 0;) {
    std::optional<Packet> packet = post.poll();
    if (!packet) {
      sleep_for(post.nap_seconds());
    } else if (packet->subject == Subject::opened) {
      answers[packet->rank] = std::move(packet->message);
      awaited -= 1;
    } else {
      interrupted = true;
    }
  }
  if (own.exception) std::rethrow_exception(own.exception);

  const auto pool = std::make_shared<RankPool>(post, own.open, options, interrupted);
  std::set<std::string> nodes;
  for (int rank = 0; rank < post.ranks; ++rank) {
    const Message& answer = answers[rank];
    Unpacker reader(answer.body);
    const std::string who = formatted("rank {} on {}", rank, *nodes.insert(reader.list<std::string>()).first);
    std::vector<std::string> words;
    while (reader.has_more()) words.push_back(reader.list<std::string>());
    if (answer.topic == Topic::failed) throw_failure({{.fault = answer.fault}, words.at(0)}, who);
    pool->enlist(who, words);
  }
  return {{own.open.devices[0], formatted("{} MPI ranks on {} node{}. {}", post.ranks, nodes.size(),
                                          nodes.size() == 1 ? "" : "s", own.open.choice)},
          pool};
}

void dismiss_ranks(Post& post) {
  for (int rank = 1; rank < post.ranks; ++rank) post.send({Subject::quit, rank});
}

void serve(Post& post, const std::atomic<bool>& interrupted) {
  std::optional<ThreadPool> pool;
  for (bool has_told = false;;) {
    if (interrupted && !std::exchange(has_told, true)) post.send({Subject::interrupt, 0});
    std::optional<Packet> packet = post.poll();
    if (!packet && pool) {
      if (std::optional<Message> message = pool->receive(post.nap_seconds()))
        post.send({Subject::message, 0, std::move(*message)});
    } else if (!packet) {
      sleep_for(post.nap_seconds());
    } else if (packet->subject == Subject::open) {
      const RunOptions options = unpacked_options(packet->message.body);
      const Opening own(post, options);
      if (!own.exception) pool.emplace(own.open.devices, options);
      post.send({Subject::opened, 0, own.answer});
    } else if (packet->subject == Subject::quit || !pool) {
      return;
    } else if (packet->subject == Subject::start) {
      pool->start({workers_for_job(std::move(packet->message.body))});
    } else {
      pool->send(packet->message);
    }
  }
}

}  // namespace fulgor::mpi
