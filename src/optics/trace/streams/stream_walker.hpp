// A thread's depth-first walk through the streams of its source rays.
#pragma once

#include "optics/kernel/tree_walker.hpp"
#include "optics/trace/streams/stream.hpp"

namespace fulgor::optics {

/// Fewer rays than this are sooner walked one by one.
constexpr u32 kFewestStreamRays = 3;

template <class Light>
class StreamWalker final : StreamObserver {
 public:
  using OneRay = Ray<float, Light>;

  /// `depth` streams wait on the stack from the last slice.
  StreamWalker(const WalkArguments<float>& arguments, StreamStep step, StreamStack& stack, u32 depth,
               TallyObserver<float>& observer)
      : has_(arguments.features), scene_(arguments.scene), step_(step), stack_(stack), observer_(observer) {
    stack.resume(depth);
  }

  [[nodiscard]] u32 depth() const { return stack_.depth(); }
  /// Whether another source ray may join, and still leave room for the children of all.
  [[nodiscard]] bool has_room() const { return stack_.depth() < StreamStack::kMaxStreams / 2; }

  /// Adds a source ray, before any stream has taken a step. There may be Stream::kMaxRays in all.
  void add(OneRay ray, u32 source) {
    Stream& stream = stack_.find({ray, ray.root.index_high, source, Need::step}, 0);
    auto* column = stream.columns.data();
    each_column(has_, ray, [&]<class T>(T number) {
      (*column++)[stream.count] = std::bit_cast<u32>(std::conditional_t<std::is_same_v<T, bool>, u32, T>(number));
    });
    stream.count += 1;
  }

  /// Whether the top stream has rays to be walked one by one.
  [[nodiscard]] bool has_single_ray() const {
    const Stream& top = stack_.top();
    if (top.head.need != Need::step) return top.head.need == Need::single_walk;
    return top.count < kFewestStreamRays || stack_.room() == 0 || top.head.node.hits >= scene_.max_hits;
  }

  OneRay take_single_ray() {
    Stream& top = stack_.top();
    observer_.start(has_, int(top.head.source));
    const OneRay ray = ray_at(top, --top.count);
    if (top.count == 0) stack_.pop();
    return ray;
  }

  /// Does what the top stream needs. Returns the number of its rays.
  [[gnu::noinline]] u32 advance() {
    const Stream& top = stack_.top();
    const u32 count = top.count;
    if (top.head.need == Need::step) {
      const u32 level = stack_.depth() - 1;
      observer_.start(has_, int(top.head.source));
      observer_.leave(has_, scene_, top.head.node);
      step_(has_, scene_, stack_, *this);
      stack_.replace_with_children(level);
      return count;
    }
    for (u32 i = 0; i < count; ++i) {
      const OneRay ray = ray_at(top, i);
      if (top.head.need == Need::arrival)
        observer_.arrive(has_, scene_, scene_[ray.face].detector, ray);
      else
        observer_.escape(has_, scene_, ray);
    }
    stack_.pop();
    return count;
  }

 private:
  void book(int account, Tally amount) override { observer_.book(account, amount); }
  void segments(u32 hits, u32 count) override { observer_.segment(hits, count); }

  HOST_DEVICE OneRay ray_at(const Stream& stream, u32 index) const {
    OneRay ray{stream.head.node};
    ray.root.index_high = stream.head.index_high;
    const auto* column = stream.columns.data();
    each_column(has_, ray, [&]<class T>(T& number) {
      number = T(std::bit_cast<std::conditional_t<std::is_same_v<T, bool>, u32, T>>((*column++)[index]));
    });
    return ray;
  }

  Features has_;
  const SceneView<float>& scene_;
  StreamStep step_;
  StreamStack& stack_;
  TallyObserver<float>& observer_;
};

}  // namespace fulgor::optics
