#include "apps/mpi/post.hpp"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace fulgor::mpi {
namespace {

constexpr int kHeadTag = 1;
constexpr int kBodyTag = 2;

/// MPI counts in an int.
constexpr std::size_t kLargestPiece = 1 << 30;

constexpr double kShortestNap = 5e-5;
constexpr double kLongestNap = 1e-3;

void for_each_piece(std::string& body, const auto& visit) {
  for (std::size_t at = 0; at < body.size(); at += kLargestPiece)
    visit(body.data() + at, int(std::min(kLargestPiece, body.size() - at)));
}

/// The ranks of a node that are bound to the same cores divide them.
LocalRank find_local_rank() {
  LocalRank local_rank;
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &local_rank.index);
  MPI_Comm_size(node, &local_rank.count);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> all(local_rank.count);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, node);
  MPI_Comm_free(&node);
  const auto is_same = [&](const cpu_set_t& other) { return CPU_EQUAL(&own, &other); };
  const auto sharers = int(std::ranges::count_if(all, is_same));
  const auto earlier = int(std::count_if(all.begin(), all.begin() + local_rank.index, is_same));
  local_rank.cores = std::max((local_rank.cores + sharers - 1 - earlier) / sharers, 1);
  return local_rank;
}

}  // namespace

struct Post::Head {
  Subject subject;
  Envelope envelope;
  std::size_t body_bytes;
};

struct Post::Outgoing {
  Head head;
  std::string body;
  std::vector<MPI_Request> requests;

  bool has_gone() {
    int gone = 0;
    MPI_Testall(int(requests.size()), requests.data(), &gone, MPI_STATUSES_IGNORE);
    return gone != 0;
  }
};

Post::Post(int& count, char**& words) {
  int threading = 0;
  MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
  int length = 0;
  MPI_Get_processor_name(name.data(), &length);
  node.assign(name.data(), length);
  local_rank = find_local_rank();
}

Post::~Post() {
  for (Outgoing& packet : outgoing_)
    MPI_Waitall(int(packet.requests.size()), packet.requests.data(), MPI_STATUSES_IGNORE);
  MPI_Finalize();
}

void Post::send(Packet packet) {
  const Head head{packet.subject, static_cast<const Envelope&>(packet.message), packet.message.body.size()};
  Outgoing& out = outgoing_.emplace_back(head, std::move(packet.message.body));
  const auto post = [&](const void* bytes, int size, int tag) {
    MPI_Isend(bytes, size, MPI_BYTE, packet.rank, tag, MPI_COMM_WORLD, &out.requests.emplace_back());
  };
  post(&out.head, sizeof out.head, kHeadTag);
  for_each_piece(out.body, [&](const char* bytes, int size) { post(bytes, size, kBodyTag); });
  nap_ = 0;
}

std::optional<Packet> Post::poll() {
  outgoing_.remove_if([](Outgoing& packet) { return packet.has_gone(); });
  int has_come = 0;
  MPI_Status status;
  // A probe that finds nothing lets MPI take in what has arrived, which only the next one then sees.
  for (int attempt = 0; attempt < 2 && has_come == 0; ++attempt)
    MPI_Iprobe(MPI_ANY_SOURCE, kHeadTag, MPI_COMM_WORLD, &has_come, &status);
  if (has_come == 0) return std::nullopt;
  const auto fetch = [&](void* bytes, int size, int tag) {
    MPI_Recv(bytes, size, MPI_BYTE, status.MPI_SOURCE, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  };
  Head head{};
  fetch(&head, sizeof head, kHeadTag);
  Packet packet{head.subject, status.MPI_SOURCE, {head.envelope, std::string(head.body_bytes, 0)}};
  for_each_piece(packet.message.body, [&](char* bytes, int size) { fetch(bytes, size, kBodyTag); });
  nap_ = 0;
  return packet;
}

double Post::nap_seconds() {
  // A large packet may move only while its sender calls MPI.
  if (!outgoing_.empty()) return 0;
  return nap_ = std::clamp(1.5 * nap_, kShortestNap, kLongestNap);
}

void Post::abort(int status) {
  MPI_Abort(MPI_COMM_WORLD, status);
  std::abort();
}

}  // namespace fulgor::mpi
