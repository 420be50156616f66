// The device's memory for a world.
#pragma once

#include "device/primitives.hpp"
#include "dynamics/kernel/pairs.hpp"
#include "dynamics/world/body_table.hpp"
#include "dynamics/world/shapes.hpp"

namespace fulgor::dynamics {

/// The optional features that a world uses. Their launches and buffers are left out until they are needed.
struct Needs {
  bool has_bounces = false, has_hubs = false, has_watchers = false, has_poses = false;

  void add(const Needs& more) {
    *this = {has_bounces || more.has_bounces, has_hubs || more.has_hubs, has_watchers || more.has_watchers,
             has_poses || more.has_poses};
  }
  bool operator==(const Needs&) const = default;
};

Needs needs_of(std::span<const Traits> bodies);

struct Room : WorldCounts, Needs {  // NOLINT(misc-multiple-inheritance): both are plain data.
  std::size_t pairs = 0, manifolds = 0;
  std::size_t joints = 0, joint_colours = 0;

  bool operator==(const Room&) const = default;
};

template <class T>
struct GrowingBuffer : Buffer<T> {
  GrowingBuffer(Device& device, std::string_view purpose) : Buffer<T>(device, 0, purpose, Growth::expected) {}
};

/// The members are those of WorldView, BvhWork and PairWork.
class Store {
  Device& device_;
  Room room_;
  std::size_t uploaded_pieces_ = 0, uploaded_vertices_ = 0, uploaded_faces_ = 0;
  Buffer<std::byte> queries_{device_, 0, "queries"}, answers_{device_, 0, "queries"};

  template <class Self, class Visit>
  static void for_each_buffer(Self& self, const Room& room, Visit visit);

 public:
  explicit Store(Device& device) : device_(device) {}

  [[nodiscard]] const Room& room() const { return room_; }
  /// Grows the buffers. If it throws OutOfMemory, nothing is lost. Either way, earlier views become invalid.
  void grow(const Room& room);
  [[nodiscard]] std::size_t bytes_for(const Room& room) const;
  /// Uploads what is new in `shapes`. Returns whether that made earlier views invalid.
  bool catch_up(const ShapeTable& shapes);

  [[nodiscard]] WorldView view(const Constants& constants) const;

  /// These serve a batch of queries: `asked` uploads it, `room_for` allocates its answers, and `fetch` downloads them.
  template <class T>
  const T* asked(std::span<T> values) {
    queries_.make_room(values.size_bytes());
    device_.upload(queries_.data(), values.data(), values.size_bytes());
    return reinterpret_cast<const T*>(queries_.data());
  }
  template <class T>
  T* room_for(const std::vector<T>& values) {
    answers_.make_room(values.size() * sizeof(T));
    return reinterpret_cast<T*>(answers_.data());
  }
  template <class T>
  void fetch(std::vector<T>& values) const {
    answers_.download(std::as_writable_bytes(std::span(values)));
  }

  struct Side {
    explicit Side(Device& device)
        : owned(device, "colliders"),
          others(device, "pairs"),
          manifold_of(device, "pairs"),
          manifolds(device, "contacts") {}

    GrowingBuffer<Range> owned;
    GrowingBuffer<u32> others, manifold_of;
    GrowingBuffer<Manifold> manifolds;
  };

  Buffer<StepState> step_state{device_, 1, "counters"};
  Buffer<float> spans{device_, 6, "counters"};
  Primitives primitives{device_};

  GrowingBuffer<Piece> pieces{device_, "shapes"};
  GrowingBuffer<Float3> vertices{device_, "shapes"};
  GrowingBuffer<HullFace> faces{device_, "shapes"};

  GrowingBuffer<Traits> traits{device_, "bodies"};
  GrowingBuffer<BodyPose> body_poses{device_, "bodies"};
  GrowingBuffer<Twist> velocities{device_, "bodies"}, loads{device_, "bodies"}, unforced{device_, "bodies"};
  GrowingBuffer<Turn> turns{device_, "bodies"};
  GrowingBuffer<BodyMotion> motions{device_, "bodies"};
  GrowingBuffer<VelocityDelta> velocity_deltas{device_, "bodies"};
  GrowingBuffer<Claims> claims{device_, "bodies"};
  GrowingBuffer<Island> islands{device_, "bodies"};
  GrowingBuffer<u32> held_back{device_, "bodies"};
  GrowingBuffer<BodyIndex> crowded_bodies{device_, "bodies"};

  GrowingBuffer<Collider> colliders{device_, "colliders"};
  GrowingBuffer<Placed> placed{device_, "colliders"};
  GrowingBuffer<Branch> leaves{device_, "colliders"};
  GrowingBuffer<u32> movers{device_, "trees"}, fixtures{device_, "trees"};
  GrowingBuffer<Node> mover_nodes{device_, "trees"}, fixture_nodes{device_, "trees"};
  GrowingBuffer<u32> codes{device_, "trees"}, parents{device_, "trees"}, visits{device_, "trees"};
  GrowingBuffer<u32> pair_counts{device_, "pairs"}, pair_starts{device_, "pairs"}, noted{device_, "pairs"};

  std::array<Side, 2> sides{Side(device_), Side(device_)};
  GrowingBuffer<u32> owners{device_, "pairs"}, pending{device_, "pairs"};
  GrowingBuffer<u32> uncoloured{device_, "contacts"}, groups{device_, "contacts"};
  GrowingBuffer<Bounce> bounces{device_, "contacts"};
  GrowingBuffer<ContactNotice> notes{device_, "events"};
  std::array<GrowingBuffer<PublishedPose>, kPoseBuffers> poses{
      {{device_, "poses"}, {device_, "poses"}, {device_, "poses"}, {device_, "poses"}}};

  GrowingBuffer<Link> links{device_, "joints"};
  GrowingBuffer<u32> links_by_colour{device_, "joints"};
  GrowingBuffer<Range> exclusion_ranges{device_, "joints"};
  GrowingBuffer<JointExclusion> exclusions{device_, "joints"};
};

}  // namespace fulgor::dynamics
