// Streams: rays of many source rays that have all come the same way through their trees. A CPU takes a stream one step
// at a time, a packet after another, and sorts the children into new streams with no gaps. So its vectors stay full
// however many rays end, and a path is worked out once for all of them. Gribble and Ramani (2008), "Coherent ray
// tracing via stream filtering".
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "core/kernel/tally.hpp"
#include "optics/kernel/features.hpp"
#include "optics/kernel/ray.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

/// Whether a scene can be traced in streams. Elsewhere too much depends on more than the way that a ray has come.
inline bool has_streams(Features has) {
  return !(has.meshes || has.object_tree || has.contacts || has.volume_scatter || has.split_limit || has.study);
}

/// What the rays of a stream need next.
enum class Need : std::uint8_t {
  step,
  single_walk,  ///< Each must be walked alone, as to a face that scatters.
  arrival,      ///< They are at a detector, and have only to be added to it.
  escape,       ///< They have left the scene, and have only to be added to its far fields.
};

struct StreamHead {
  TreeNode node;
  u32 index_high;
  u32 source;
  Need need;

  /// For the streams that come from one step, or from one emission.
  [[nodiscard]] HOST_DEVICE bool is_same(const StreamHead& other) const {
    return node.face == other.node.face && need == other.need && node.key == other.node.key &&
           node.ghost == other.node.ghost && node.stray_reflections == other.node.stray_reflections &&
           node.history.path == other.node.history.path && node.history.marks == other.node.history.marks &&
           index_high == other.index_high;
  }
};

struct Stream {
  static constexpr u32 kMaxRays = 256, kWidestPacket = 16, kColumns = 19;

  StreamHead head;
  u32 count;
  /// A column for each number that each_column visits. A packet may be stored over the end of the rays.
  std::array<std::array<u32, kMaxRays + kWidestPacket>, kColumns> columns;
};

/// Visits the numbers that the rays of a stream do not share, as far as the scene uses them. The power comes first.
template <class Real, class Light, class Visit>
HOST_DEVICE void each_column(Features has, Ray<Real, Light>& ray, Visit visit) {
  visit(ray.power), visit(ray.root.index_low), visit(ray.root.line);
  visit(ray.line.origin.x), visit(ray.line.origin.y), visit(ray.line.origin.z);
  visit(ray.line.direction.x), visit(ray.line.direction.y), visit(ray.line.direction.z);
  ray.light.each_number(visit);
  if (has.chance) visit(ray.sampled);
  if (has.shared_roulette) visit(ray.root.stratum);
  if (has.continua) visit(ray.root.blend);
  if (has.weights) visit(ray.root.weight);
}

/// The streams that a thread has waiting, in memory that outlives a slice.
class StreamStack {
 public:
  static constexpr u32 kMaxStreams = 128;

  /// Takes up the stack as the last slice left it, with this many streams.
  void resume(u32 depth) {
    depth_ = depth;
    if (depth == 0) std::iota(order_.begin(), order_.end(), 0);
  }

  [[nodiscard]] HOST_DEVICE u32 depth() const { return depth_; }
  [[nodiscard]] HOST_DEVICE u32 room() const { return kMaxStreams - depth_; }
  [[nodiscard]] HOST_DEVICE Stream& top() { return streams_[order_[depth_ - 1]]; }
  void pop() { depth_ -= 1; }

  /// The stream with this head from level `first` on. It is pushed if there is none, for which there must be room.
  HOST_DEVICE Stream& find(const StreamHead& head, u32 first) {
    for (u32 level = depth_; level > first; --level)
      if (Stream& stream = streams_[order_[level - 1]]; stream.head.is_same(head)) return stream;
    depth_ += 1;
    top().head = head;
    top().count = 0;
    return top();
  }

  /// Removes the stream at `level`, and orders its children, which lie above it. The weakest comes to the top, so that
  /// the stack is deep only where power has halved. The first ray of each stands for all of them.
  void replace_with_children(u32 level) {
    const auto first = order_.begin() + level, end = order_.begin() + depth_;
    std::rotate(first, first + 1, end);
    std::ranges::sort(first, end - 1, std::greater(), [&](std::uint8_t slot) {
      const Stream& stream = streams_[slot];
      return stream.head.need == Need::step ? from_bits(stream.columns[0][0]) * float(stream.count) : 0;
    });
    pop();
  }

 private:
  u32 depth_;
  std::array<std::uint8_t, kMaxStreams> order_;  ///< The slots of the stack from its bottom, and then the free ones.
  std::array<Stream, kMaxStreams> streams_;
};

/// Where a step of a stream reports to.
class StreamObserver {
 public:
  virtual void book(int account, Tally amount) = 0;
  /// `count` segments were traced, after which their paths have this many hits.
  virtual void segments(u32 hits, u32 count) = 0;

 protected:
  ~StreamObserver() = default;
};

/// Takes the top stream one step, and pushes what becomes of its rays. There must be room for one stream.
using StreamStep = void (*)(Features has, const SceneView<float>& scene, StreamStack& stack, StreamObserver& observer);

/// Each gives the step for its instruction set.
StreamStep sse2_step(bool is_polarized);
StreamStep avx2_step(bool is_polarized);
StreamStep avx512_step(bool is_polarized);

}  // namespace fulgor::optics
