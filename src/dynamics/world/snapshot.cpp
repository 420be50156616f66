// A world as bytes: a mark, a format number, described tables, and a hash of all that. See docs/formats.md.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/described_tables.hpp"
#include "core/format.hpp"
#include "core/hash.hpp"
#include "dynamics/world/inside.hpp"
#include "dynamics/world/snapshot_fields.hpp"
#include "dynamics/world/snapshot_format_1.hpp"

namespace fulgor::dynamics {
namespace {

constexpr std::array<char, 12> kSnapshotMark{"fulgorworld"};
constexpr u32 kSnapshotFormat = 2;
constexpr std::size_t kSnapshotHeadBytes = sizeof kSnapshotMark + sizeof kSnapshotFormat;
constexpr std::size_t kHashDigits = 32;

struct WorldRow {
  Vector gravity{};
  double rate = 0;
  u32 substeps = 0, sleep = 0;
  u64 steps = 0;
};

void list_fields(described::Fields& field, const WorldRow& world) {
  field("gravity", world.gravity);
  field("rate", world.rate);
  field("substeps", world.substeps);
  field("sleep", world.sleep);
  field("steps", world.steps);
}

struct Snapshot {
  WorldRow world;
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
    visit("shapes", shapes.rows);
    visit("pieces", shapes.pieces);
    visit("vertices", shapes.vertices);
    visit("faces", shapes.faces);
    visit("slots", slots);
    visit("bodies", traits);
    visit("poses", body_poses);
    visit("velocities", velocities);
    visit("manifolds", manifolds);
    visit("loads", loads);
    visit("joints", links);
  }
};

[[noreturn]] void refuse_snapshot(std::string_view problem, std::string_view cure = "Use another copy of it") {
  throw InputError("", formatted("the snapshot {}", problem), cure);
}

/// Whether every index in the snapshot is within its table.
bool is_consistent(const Snapshot& snapshot) {
  const ShapeTable& shapes = snapshot.shapes;
  const auto within = [](Range range, const auto& table) {
    return range.first >= 0 && range.first <= range.end && std::size_t(range.end) <= table.size();
  };
  bool is_sound = snapshot.traits.size() == snapshot.slots.size() &&
                  snapshot.body_poses.size() == snapshot.slots.size() &&
                  snapshot.velocities.size() == snapshot.slots.size() && snapshot.loads.size() == snapshot.slots.size();
  for (const Link& link : snapshot.links)
    for (const BodyIndex body : {link.a.body, link.b.body}) is_sound &= !body || body.get() < snapshot.slots.size();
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
    const ContactConstraint& touch = manifold.touch;
    is_sound &= max(manifold.owner, manifold.other) < u32(colliders) &&
                max(touch.a, touch.b).unchecked_get() < snapshot.slots.size() && touch.count > 0 &&
                touch.count <= kMaxPoints;
  }
  return is_sound;
}

void read_format_1(described::Reader& reader, const described::ByteSource& source) {
  reader.read(source, kFormat1World);
  for (const std::string_view table : kFormat1Tables) {
    u64 rows = 0;
    source(std::as_writable_bytes(std::span(&rows, 1)));
    reader.read(source, formatted("{} {}", rows, table));
  }
}

Snapshot read_snapshot(std::span<const std::byte> bytes) {
  if (bytes.size() < kSnapshotHeadBytes + kHashDigits) refuse_snapshot("is cut short");
  if (std::memcmp(bytes.data(), kSnapshotMark.data(), sizeof kSnapshotMark) != 0)
    refuse_snapshot("is not one of fulgor's", "Give what World::snapshot returned");
  u32 format = 0;
  std::memcpy(&format, &bytes[sizeof kSnapshotMark], sizeof format);
  if (format < 1 || format > kSnapshotFormat)
    refuse_snapshot(formatted("has format {}, and this fulgor knows formats 1 to {}", format, kSnapshotFormat),
                    "Use a later fulgor");
  const std::span hashed = bytes.first(bytes.size() - kHashDigits);
  if (std::memcmp(Hash().add(hashed).hex().data(), bytes.last(kHashDigits).data(), kHashDigits) != 0)
    refuse_snapshot("is damaged or cut short");

  std::span rest = hashed.subspan(kSnapshotHeadBytes);
  const auto source = [&](std::span<std::byte> to) {
    if (to.size() > rest.size()) throw std::runtime_error("it is too short");
    std::ranges::copy(rest.first(to.size()), to.begin());
    rest = rest.subspan(to.size());
  };
  Snapshot snapshot;
  described::Reader reader;
  reader.add("world", std::span(&snapshot.world, 1));
  snapshot.for_each_table([&](std::string_view name, auto& rows) { reader.add(name, rows, kMaxCount); });
  try {
    format == 1 ? read_format_1(reader, source) : reader.read(source);
  } catch (const std::runtime_error& error) {
    refuse_snapshot(formatted("is damaged ({})", error.what()));
  }
  if (!rest.empty() || !is_consistent(snapshot)) refuse_snapshot("is damaged");
  // A solver with more colours may have written it. The next step colours such a contact anew.
  for (Manifold& manifold : snapshot.manifolds)
    if (manifold.touch.colour >= kColours) manifold.touch.colour = kNone;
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
  described::Writer writer;
  writer.add("world", std::span(&snapshot.world, 1));
  snapshot.for_each_table([&](std::string_view name, const auto& rows) { writer.add(name, rows); });
  std::vector<std::byte> bytes;
  bytes.reserve(kSnapshotHeadBytes + writer.size() + kHashDigits);
  const auto append = [&](std::span<const std::byte> more) { bytes.insert(bytes.end(), more.begin(), more.end()); };
  append(std::as_bytes(std::span(kSnapshotMark)));
  append(std::as_bytes(std::span(&kSnapshotFormat, 1)));
  writer.write(append);
  const std::string hash = Hash().add(bytes).hex();
  append(std::as_bytes(std::span(hash)));
  return bytes;
}

World World::restore(std::shared_ptr<Device> device, std::span<const std::byte> snapshot, Headroom headroom) {
  Snapshot read = read_snapshot(snapshot);
  World world(std::move(device), {read.world.gravity, read.world.rate, read.world.substeps, read.world.sleep != 0},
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
  in.device_world.resume(read.world.steps, read.manifolds);
  return world;
}

}  // namespace fulgor::dynamics
