// Messages between the ranks. It alone calls MPI, from one thread. A blocking call would spin on a core, so it polls.
#pragma once

#include <list>
#include <memory>
#include <optional>

#include "job/scheduler/device_group.hpp"
#include "job/scheduler/message.hpp"

namespace fulgor::mpi {

enum class Subject : std::uint8_t {
  message,    ///< To or from a worker.
  open,       ///< To a rank: open your devices. It answers `opened`.
  start,      ///< To a rank: the body is a job spec.
  quit,       ///< To a rank.
  opened,     ///< To rank 0: its devices, or its failure.
  interrupt,  ///< To rank 0: this rank has had a signal.
};

struct Packet {
  Subject subject;
  int rank;  ///< The other end.
  Message message;
};

/// There is one, for the life of the program. A failure of MPI ends all ranks.
class Post {
 public:
  Post(int& count, char**& words);
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;
  ~Post();

  /// It does not wait.
  void send(Packet packet);

  /// Unset if none has come.
  std::optional<Packet> poll();

  /// How long to sleep before the next poll: briefly after traffic, and not at all while a packet is on its way out.
  double nap_seconds();

  /// Ends all ranks, for a fault that cannot be told to rank 0.
  [[noreturn]] static void abort(int status);

  int rank = 0;
  int ranks = 1;
  std::string node;
  LocalRank local_rank;

 private:
  struct Head;
  struct Outgoing;

  std::list<Outgoing> outgoing_;
  double nap_ = 0;
};

}  // namespace fulgor::mpi
