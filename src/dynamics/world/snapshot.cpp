// A world as bytes: a head, its tables that each start with their length, and a hash of all that.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "dynamics/world/inside.hpp"

namespace fulgor::dynamics {
namespace {

constexpr std::array<char, 12> kSnapshotMark{"fulgorworld"};
constexpr u32 kSnapshotFormat = 1;
constexpr std::size_t kHashDigits = 32;

struct SnapshotHead {
  std::array<char, 12> mark = kSnapshotMark;
  u32 format = kSnapshotFormat;
  Vector gravity{};
  double rate = 0;
  u32 substeps = 0, sleep = 0;
  u64 steps = 0;
};

static_assert(sizeof(SnapshotHead) == 64 && sizeof(ShapeRow) == 80 && sizeof(Piece) == 80 && sizeof(HullFace) == 24 &&
                  sizeof(Slot) == 32 && sizeof(Traits) == 80 && sizeof(BodyPose) == 32 && sizeof(Twist) == 32 &&
                  sizeof(Manifold) == 224 && sizeof(Link) == 208,
              "These rows are those of format 1.");

struct Snapshot {
  SnapshotHead head;
  ShapeTable shapes;
  std::vector<Slot> slots;
  std::vector<Traits> traits;
  std::vector<BodyPose> body_poses;
  std::vector<Twist> velocities;
  std::vector<Manifold> manifolds;
  std::vector<Twist> loads;
  std::vector<Link> links;

  template <class Visit>
  void for_each_table(Visit visit) {
    const auto each = [&](auto&... tables) { (visit(tables), ...); };
    each(shapes.rows, shapes.pieces, shapes.vertices, shapes.faces, slots, traits, body_poses, velocities, manifolds,
         loads, links);
  }
};

[[noreturn]] void refuse_snapshot(std::string_view problem, std::string_view cure = "Use another copy of it") {
  throw InputError("", formatted("the snapshot {}", problem), cure);
}

/// Whether every index in it is within its table.
bool hangs_together(const Snapshot& snapshot) {
  const ShapeTable& shapes = snapshot.shapes;
  const auto within = [](Range range, const auto& table) {
    return range.first >= 0 && range.first <= range.end && std::size_t(range.end) <= table.size();
  };
  bool is_sound = snapshot.traits.size() == snapshot.slots.size() &&
                  snapshot.body_poses.size() == snapshot.slots.size() &&
                  snapshot.velocities.size() == snapshot.slots.size() && snapshot.loads.size() == snapshot.slots.size();
  for (const Link& link : snapshot.links)
    for (const u32 body : {link.a.body, link.b.body}) is_sound &= body == kNone || body < snapshot.slots.size();
  for (const ShapeRow& row : shapes.rows)
    is_sound &= within(row.surface, shapes.pieces) && within(row.solid, shapes.pieces);
  for (const Piece& piece : shapes.pieces)
    is_sound &= within(piece.vertices, shapes.vertices) && within(piece.faces, shapes.faces);
  for (const HullFace& face : shapes.faces)
    is_sound &= within(face.corners, shapes.vertices) && face.corners.size() <= kMaxCorners;
  int colliders = 0;
  for (std::size_t i = 0; is_sound && i < snapshot.slots.size(); ++i) {
    const Slot& slot = snapshot.slots[i];
    is_sound = slot.colliders.first == colliders && slot.colliders.end > colliders &&
               std::cmp_less_equal(slot.colliders.end, kMostBodies) && slot.role == snapshot.traits[i].role &&
               slot.shape < shapes.rows.size() &&
               (slot.role == Role::absent || shapes.rows[slot.shape].pieces(slot.role).size() == slot.colliders.size());
    colliders = slot.colliders.end;
  }
  for (const Manifold& manifold : snapshot.manifolds) {
    const Touch& touch = manifold.touch;
    is_sound &= max(manifold.owner, manifold.other) < u32(colliders) && max(touch.a, touch.b) < snapshot.slots.size() &&
                touch.count > 0 && touch.count <= kMaxPoints && (touch.colour < kColours || touch.colour == kNone);
  }
  return is_sound;
}

Snapshot read_snapshot(std::span<const std::byte> bytes) {
  Snapshot snapshot;
  if (bytes.size() < sizeof(SnapshotHead) + kHashDigits) refuse_snapshot("is cut short");
  const std::span seal = bytes.last(kHashDigits);
  const std::span sealed = bytes.first(bytes.size() - kHashDigits);
  std::span rest = sealed;
  const auto take = [&](void* to, std::size_t size) {
    if (size > rest.size()) refuse_snapshot("is cut short");
    if (size > 0) std::memcpy(to, rest.data(), size);
    rest = rest.subspan(size);
  };
  take(&snapshot.head, sizeof(SnapshotHead));
  if (snapshot.head.mark != kSnapshotMark)
    refuse_snapshot("is not one of fulgor's", "Give what World::snapshot returned");
  if (snapshot.head.format != kSnapshotFormat)
    refuse_snapshot(formatted("has format {}, and this fulgor knows {}", snapshot.head.format, kSnapshotFormat),
                    "Use a later fulgor");
  if (std::memcmp(Hash().add(sealed).hex().data(), seal.data(), kHashDigits) != 0)
    refuse_snapshot("is damaged or cut short");
  snapshot.for_each_table([&]<class T>(std::vector<T>& table) {
    u64 size = 0;
    take(&size, sizeof size);
    if (size > rest.size() / sizeof(T)) refuse_snapshot("is cut short");
    table.resize(size);
    take(table.data(), size * sizeof(T));
  });
  if (!rest.empty() || !hangs_together(snapshot)) refuse_snapshot("is damaged");
  return snapshot;
}

}  // namespace

std::vector<std::byte> World::snapshot() const {
  const Inside& in = inside_->settled();
  const Store& store = in.device_world.store();
  Snapshot snapshot{{.gravity = settings().gravity,
                     .rate = settings().rate,
                     .substeps = u32(settings().substeps),
                     .sleep = u32(settings().sleep),
                     .steps = steps()},
                    in.shapes,
                    in.body_table.slots(),
                    in.of_all_bodies(store.traits),
                    in.of_all_bodies(store.body_poses),
                    in.of_all_bodies(store.velocities),
                    in.device_world.last_manifolds(),
                    in.of_all_bodies(store.loads),
                    std::vector<Link>(in.joints.size())};
  store.links.download(snapshot.links);
  std::size_t size = sizeof(SnapshotHead) + kHashDigits;
  snapshot.for_each_table([&](const auto& table) { size += sizeof(u64) + std::span(table).size_bytes(); });
  std::vector<std::byte> bytes(size);
  std::byte* end = bytes.data();
  const auto put = [&](const auto& values) { end = std::ranges::copy(std::as_bytes(std::span(values)), end).out; };
  put(std::array{snapshot.head});
  snapshot.for_each_table([&](const auto& table) {
    put(std::array{u64(table.size())});
    put(table);
  });
  put(Hash().add(std::span(bytes.data(), end)).hex());
  return bytes;
}

World World::restore(std::shared_ptr<Device> device, std::span<const std::byte> snapshot, Headroom headroom) {
  Snapshot read = read_snapshot(snapshot);
  World world(std::move(device), {read.head.gravity, read.head.rate, read.head.substeps, read.head.sleep != 0},
              headroom);
  Inside& in = *world.inside_;
  in.shapes = std::move(read.shapes);
  in.body_table = BodyTable(std::move(read.slots));
  Needs needs = needs_of(read.traits);
  in.log.recall(read.manifolds, in.body_table);
  // A watcher that has just been removed still has to part from what it touched.
  for (const Manifold& manifold : read.manifolds) needs.has_watchers |= manifold.touch.is_touching != 0;
  in.device_world.make_room(in.body_table.world_counts(), in.shapes, needs);
  Store& store = in.device_world.store();
  store.traits.upload(read.traits);
  store.body_poses.upload(read.body_poses);
  store.velocities.upload(read.velocities);
  store.loads.upload(read.loads);
  in.device_world.make_room_for_joints(read.links.size());
  store.links.upload(read.links);
  in.joints = JointTable(read.links);
  in.have_joints_changed = true;
  std::vector<u32> everyone(read.traits.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  in.write_colliders(everyone);
  in.device_world.note_edit(in.body_table.world_counts(), true);
  in.device_world.resume(read.head.steps, read.manifolds);
  return world;
}

}  // namespace fulgor::dynamics
