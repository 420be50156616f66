// One step of a stream, a packet at a time. It calls the physics that `advance` calls for one ray, in the same order,
// and so gives the same bits. This file is compiled once for each instruction set.
#pragma once

#include "device/packet.hpp"
#include "optics/kernel/advance.hpp"
#include "optics/trace/streams/stream.hpp"

namespace fulgor::optics {

/// Gathers the powers that packets book, so that they can be turned into tallies many at a time.
template <class Arch>
class PacketLedger {
 public:
  using Real = Packet<float, Arch>;

  explicit PacketLedger(StreamObserver& observer) : observer_(observer) {}

  /// What is not above 0 is passed over.
  HOST_DEVICE void book(int account, Real power) {
    if (!any_of(power > 0)) return;
    Page& page = pages_[u32(account) % pages_.size()];
    if (page.account != account || page.count == page.powers.size()) close(page);
    page.account = account;
    select(power > 0, power, 0).numbers.store_unaligned(&page.powers[page.count]);
    page.count += Real::Numbers::size;
  }

  void finish() {
    for (Page& page : pages_) close(page);
  }

 private:
  struct Page {
    int account = kLost;
    u32 count = 0;
    std::array<float, Stream::kMaxRays> powers;
  };

  /// The low word is summed in halves, which need no carry, so that the compiler can use vectors.
  [[gnu::noinline]] void close(Page& page) {
    if (page.count == 0) return;
    u64 first = 0, second = 0, high = 0;
    for (u32 i = 0; i < page.count; ++i) {
      const auto [low, its_high] = to_tally(page.powers[i]);
      first += u32(low);
      second += low >> 32;
      high += its_high;
    }
    Tally sum{first, high};
    sum += {second << 32, second >> 32};
    observer_.book(page.account, sum);
    page.count = 0;
  }

  StreamObserver& observer_;
  std::array<Page, 8> pages_;
};

template <class Arch, template <class> class Light>
class PacketStep {
 public:
  static void run(Features has, const SceneView<float>& scene, StreamStack& stack, StreamObserver& observer) {
    (has.surfaces.toroids || has.surfaces.freeforms ? run_with<true> : run_with<false>)(has, scene, stack, observer);
  }

 private:
  /// Toroids and freeforms are met in functions that are called. Even a call that is never made drives the rays out of
  /// their registers, so other scenes have a copy without them.
  template <bool kMakesCalls>
  [[gnu::noinline]] FLATTEN static void run_with(Features has, const SceneView<float>& scene, StreamStack& stack,
                                                 StreamObserver& observer) {
    if (!kMakesCalls) has.surfaces.toroids = has.surfaces.freeforms = false;
    const Stream& stream = stack.top();
    PacketLedger<Arch> ledger(observer);
    PacketStep step(has, scene, stack, ledger);
    for (u32 first = 0; first < stream.count; first += kWidth) step.trace_segments(step.packet_at(stream, first));
    ledger.finish();
    const u32 hits = stream.head.node.hits;
    if (step.misses_ > 0)
      observer.segments(hits + u32(scene[stream.head.node.zone].miss_account >= kFirstObject), step.misses_);
    if (step.hits_ > 0) observer.segments(hits + 1, step.hits_);
  }

  using Real = Packet<float, Arch>;
  /// Those that have ended, or lie past the end of their stream, have no power.
  using Rays = Ray<Real, Light<Real>>;
  static constexpr u32 kWidth = Real::Numbers::size;

  PacketStep(Features has, const SceneView<float>& scene, StreamStack& stack, PacketLedger<Arch>& ledger)
      : has_(has),
        scene_(scene),
        stack_(stack),
        ledger_(ledger),
        source_(stack.top().head.source),
        first_child_(stack.depth()) {}

  HOST_DEVICE Rays packet_at(const Stream& stream, u32 first) const {
    constexpr EachOf<float, Arch> kPlaces = [] {
      EachOf<float, Arch> places{};
      std::iota(places.begin(), places.end(), 0.0F);
      return places;
    }();
    Rays rays{stream.head.node};
    rays.root.index_high = stream.head.index_high;
    const auto* column = stream.columns.data();
    each_column(has_, rays, [&](auto& numbers) { load(column++->data() + first, numbers); });
    const Mask<Real> is_in_stream = std::bit_cast<Real>(kPlaces) < float(stream.count - first);
    rays.power = select(is_in_stream, rays.power, 0);
    rays.root.line = select(is_in_stream, rays.root.line, rays.root.line.words.first());  // It is used as an index.
    return rays;
  }

  HOST_DEVICE void push(Need need, Rays rays, Mask<Real> chosen) {
    Stream& stream = stack_.find({rays, rays.root.index_high, source_, need}, first_child_);
    const CompressStore<Arch> store(chosen);
    auto* column = stream.columns.data();
    const u32 count = stream.count;
    each_column(has_, rays, [&](auto& numbers) { store(numbers, column++->data() + count); });
    stream.count = count + count_ones(chosen.bits());
  }

  HOST_DEVICE void trace_segments(const Rays& start) {
    constexpr u32 kMostNewStreams =
        6;  // Three children, the arrivals, the escapes, and the rays that are left for single walks.
    Rays rays = start;
    renormalize(rays.line.direction);
    const Hit<Real> hit = nearest_hit(has_, scene_, rays.line, rays.face, rays.zone);
    Mask<Real> left_alone = false;
    for (Mask<Real> open = rays.power > 0; any_of(open);) {
      const FaceId face = unpacked(hit.face)[trailing_zeros(open.bits())];
      const Mask<Real> same = open && hit.face == face;
      open = open && !same;
      if (stack_.room() < kMostNewStreams || (face && !serves_packets(scene_[scene_[face].finish]))) {
        left_alone = left_alone || same;
        continue;
      }
      Rays these = rays;
      these.power = select(same, rays.power, 0);
      (face ? hits_ : misses_) += count_ones(same.bits());
      if (face)
        meet(face, hit, these);
      else
        miss(these, same);
    }
    if (any_of(left_alone)) push(Need::single_walk, start, left_alone);
  }

  HOST_DEVICE void miss(const Rays& rays, Mask<Real> missing) {
    const int account = scene_[rays.zone].miss_account;
    if (has_.far_fields && account == kEscaped) push(Need::escape, rays, missing);
    ledger_.book(account, rays.power);
  }

  HOST_DEVICE void meet(FaceId row, const Hit<Real>& hit, Rays& rays) {
    const Mask<Real> started = rays.power > 0;
    absorb(has_, scene_, hit.distance, rays, ledger_);
    travel(scene_, row, hit.arrival, rays);
    const auto [is_stopped, lens] = follow_sequence(has_, scene_, hit.distance, rays);
    ledger_.book(lens, select(is_stopped, rays.power, 0));
    const Mask<Real> arrives = started && !is_stopped;
    if (!any_of(arrives)) return;
    rays.power = select(arrives, rays.power, 0);

    const Face& face = scene_[row];
    const FaceFinish<float>& finish = scene_[face.finish];
    if (face.detector) push(Need::arrival, rays, arrives);
    if (finish.specular == Specular::none) return ledger_.book(face.account, rays.power);
    const Vec3<Real> normal =
        normal_at(has_.surfaces, scene_.surface_tables(), scene_.surface_of(row), rays.line.origin);
    rays.zone = face.zone;
    rays.zone_beyond = face.zone_beyond;
    const Interface<Real> at = meet_face(has_, scene_, finish, Normals<Real>{normal, normal}, rays);
    const Split<Real> split = split_ray(has_, scene_, at, rays);
    ledger_.book(kSamplingGain, -split.sampled_away);
    ledger_.book(kSamplingLoss, split.sampled_away);
    ledger_.book(kDropped, split.dropped);
    ledger_.book(face.account, split.absorbed);

    if (const Mask<Real> passes = split.transmitted.power > 0; any_of(passes))
      push(Need::step, specular_child(has_, scene_, at, split, true, at.is_stray(true, true), rays), passes);
    // Total reflection may be stray light where partial reflection is not, or the reverse.
    const Mask<Real> is_as_partial = at.angles.refracts || at.is_stray(false, true) == at.is_stray(false, false);
    for (const bool refracts : {true, false}) {
      if (const Mask<Real> reflects = split.reflected.power > 0 && (refracts ? is_as_partial : !is_as_partial);
          any_of(reflects))
        push(Need::step, specular_child(has_, scene_, at, split, false, at.is_stray(false, refracts), rays), reflects);
    }
  }

  Features has_;
  const SceneView<float>& scene_;
  StreamStack& stack_;
  PacketLedger<Arch>& ledger_;
  u32 source_, first_child_;
  u32 hits_ = 0, misses_ = 0;
};

template <class Arch>
StreamStep step_for(bool is_polarized) {
  return is_polarized ? PacketStep<Arch, Polarized>::run : PacketStep<Arch, Unpolarized>::run;
}

}  // namespace fulgor::optics
