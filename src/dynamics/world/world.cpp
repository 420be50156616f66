// Making a world, and changing its bodies.
#include <utility>

#include "core/format.hpp"
#include "core/sort_distinct.hpp"
#include "dynamics/world/check.hpp"
#include "dynamics/world/inside.hpp"
#include "dynamics/world/mass.hpp"

namespace fulgor::dynamics {
namespace {

Role role_of(Motion motion) { return Role(int(motion) + 1); }
Motion motion_of(Role role) { return Motion(int(role) - 1); }

double mass_of(const Body& body, const ShapeRow& shape) { return body.mass.value_or(body.density * shape.volume); }

void check_against_shapes(const Body& body, const ShapeTable& shapes, const Origin& origin) {
  if (body.shape.index >= shapes.rows.size())
    throw InputError(origin.place, "the body has no shape of this world", "Give it one that add_shape has returned");
  if (body.motion != Motion::dynamic) return;
  const ShapeRow& shape = shapes.rows[body.shape.index];
  if (shape.solid.size() == 0)
    throw InputError(origin.of("shape"), "a dynamic body has a concave mesh or an open surface for its shape",
                     "Make it static or kinematic, or give it a hull or a compound of convex parts");
  if (const double mass = mass_of(body, shape); mass < kMinMass || mass > kMaxMass)
    throw InputError(origin.of("density"), formatted("a density of {} gives a mass of {:.3g} kg", body.density, mass),
                     formatted("Give a mass from {} to {}", kMinMass, kMaxMass));
}

Traits traits_of(const Body& body, const ShapeRow& shape) {
  Traits traits{.role = role_of(body.motion),
                .is_fresh = 1,
                .watch = body.is_trigger         ? Watch::trigger
                         : body.reports_contacts ? Watch::contact
                                                 : Watch::none,
                .friction = float(body.friction),
                .restitution = float(body.restitution),
                .layers = body.layers,
                .collides_with = body.collides_with};
  if (body.motion != Motion::dynamic) return traits;
  const double mass = mass_of(body, shape);
  traits.damping = float(body.damping);
  traits.spin_damping = float(body.spin_damping);
  traits.moments = shape.moments * float(mass);
  traits.inverse_mass = float(1 / mass);
  traits.principal = shape.principal;
  traits.centre = shape.centre;
  traits.outer_radius = shape.outer_radius;
  if (body.inertia) {
    const PrincipalAxes axes = principal_axes(*body.inertia);
    traits.moments = narrowed(axes.moments);
    traits.principal = narrowed(axes.turn);
    traits.centre = narrowed(to_point(body.inertia->centre));
    traits.outer_radius += length(traits.centre - shape.centre);
  }
  return traits;
}

BodyPose body_pose_of(const BodyState& state, Float3 centre) {
  const Rotation<double> turn = to_rotation(state.orientation);
  return {narrowed(turn), narrowed(to_point(state.position) + turn(widened(centre)))};
}

Twist velocity_of(const BodyState& state) {
  return {narrowed(to_point(state.velocity)), 0, narrowed(to_point(state.spin))};
}

}  // namespace

World::World(std::shared_ptr<Device> device, const Settings& settings, Headroom headroom) {
  if (!device) throw InputError("", "the world has no device", "Give it cpu_device() or cuda_device()");
  check(settings);
  inside_ = std::make_unique<Inside>(std::move(device), settings, headroom);
}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

ShapeId World::add_shape(const Part& part) { return add_compound({&part, 1}); }
ShapeId World::add_compound(std::span<const Part> parts) { return inside_->shapes.add(parts, inside_->diagnostics); }

void World::Inside::write_colliders(std::span<const u32> indices) {
  std::vector<u32> places;
  std::vector<Collider> colliders;
  for (const u32 index : indices) {
    const Slot& slot = body_table.slots()[index];
    for (int i = 0; i < slot.colliders.size(); ++i) {
      places.push_back(slot.colliders.first + i);
      Collider& collider = colliders.emplace_back(Collider{.body = BodyIndex(index)});
      if (slot.role == Role::absent) continue;
      const ShapeRow& shape = shapes.rows[slot.shape];
      collider.piece = PieceIndex(shape.pieces(slot.role).first + i);
      collider.offset = shapes.pieces[collider.piece.get()].centre - slot.centre;
    }
  }
  device_world.write(device_world.store().colliders, places, std::move(colliders));
}

void World::Inside::wake(std::vector<u32> indices) {
  sort_distinct(indices);
  std::vector<BodyPose> body_poses = device_world.read(device_world.store().body_poses, indices);
  for (BodyPose& body_pose : body_poses) body_pose.rest_time = 0;
  device_world.write(device_world.store().body_poses, indices, std::move(body_poses));
}

std::vector<BodyId> World::add(std::span<const Body> bodies, const Origin& origin) {
  Inside& in = inside_->settled();
  check_each(bodies.size(), origin, [&](std::size_t i, const Origin& at) {
    check(bodies[i], at);
    check_against_shapes(bodies[i], in.shapes, at);
  });
  std::vector<BodyTable::NewBody> new_bodies;
  std::vector<Traits> traits;
  for (const Body& body : bodies) {
    const ShapeRow& shape = in.shapes.rows[body.shape.index];
    const Traits& own = traits.emplace_back(traits_of(body, shape));
    new_bodies.push_back({body.shape.index, own.role, shape.pieces(own.role).size(), own.centre});
  }
  const WorldCounts world_counts = in.body_table.counts_with(new_bodies);
  if (world_counts.colliders > kMostBodies)
    throw InputError(origin.place, formatted("the bodies would have {} parts and triangles", world_counts.colliders),
                     formatted("Keep to {}", kMostBodies));
  in.device_world.make_room(world_counts, in.shapes, needs_of(traits));

  std::vector<BodyId> ids;
  std::vector<u32> indices;
  std::vector<BodyPose> body_poses;
  std::vector<Twist> velocities;
  const double sag = 2 * constants_of(settings()).sag;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const ShapeRow& shape = in.shapes.rows[bodies[i].shape.index];
    indices.push_back(ids.emplace_back(in.body_table.add(new_bodies[i])).index);
    body_poses.push_back(body_pose_of(bodies[i].state, traits[i].centre));
    velocities.push_back(velocity_of(bodies[i].state));
    in.body_warnings.examine(bodies[i], shape, sag, length(body_poses.back().position), settings(), origin,
                             in.diagnostics);
  }
  Store& store = in.device_world.store();
  in.device_world.write(store.traits, indices, std::move(traits));
  in.device_world.write(store.body_poses, indices, std::move(body_poses));
  in.device_world.write(store.velocities, indices, std::move(velocities));
  in.write_colliders(indices);
  in.device_world.note_edit(world_counts, std::ranges::count(bodies, Motion::fixed, &Body::motion) > 0);
  return ids;
}

BodyId World::add(const Body& body) { return add({&body, 1})[0]; }

void World::remove(std::span<const BodyId> bodies) {
  Inside& in = inside_->settled();
  const std::vector<u32> indices = in.body_table.indices_of(bodies, true);
  const std::size_t fixtures = in.body_table.world_counts().fixtures;
  remove(in.joints.joints_of(indices));
  for (const u32 index : indices) in.body_table.remove(index);
  Store& store = in.device_world.store();
  in.device_world.write(store.traits, indices, std::vector(indices.size(), Traits{.is_fresh = 1}));
  in.device_world.write(store.body_poses, indices, std::vector<BodyPose>(indices.size()));
  for (Buffer<Twist>* table : {&store.velocities, &store.loads})
    in.device_world.write(*table, indices, std::vector<Twist>(indices.size()));
  in.device_world.note_edit(in.body_table.world_counts(), in.body_table.world_counts().fixtures != fixtures);
}

void World::remove(BodyId body) { remove({&body, 1}); }

void World::set_states(std::span<const BodyId> bodies, std::span<const BodyState> states) {
  Inside& in = inside_->settled();
  check_one_each(states.size(), "states", bodies.size());
  const std::vector<u32> indices = in.body_table.indices_of(bodies, true);
  check_each(states.size(), {}, [&](std::size_t i, const Origin& at) {
    check(states[i], motion_of(in.body_table.slots()[indices[i]].role), at);
  });
  Store& store = in.device_world.store();
  const std::vector<BodyState> before = this->states(bodies);
  std::vector<Traits> traits = in.device_world.read(store.traits, indices);
  std::vector<BodyPose> body_poses = in.device_world.read(store.body_poses, indices);
  std::vector<Twist> velocities;
  for (std::size_t i = 0; i < states.size(); ++i) {
    velocities.push_back(velocity_of(states[i]));
    body_poses[i].rest_time = 0;
    if (states[i].position == before[i].position && states[i].orientation == before[i].orientation) continue;
    body_poses[i] = body_pose_of(states[i], traits[i].centre);
    traits[i].is_fresh = 1;
    in.device_world.note_edit(in.body_table.world_counts(), traits[i].role == Role::fixed);
  }
  in.device_world.write(store.traits, indices, std::move(traits));
  in.device_world.write(store.body_poses, indices, std::move(body_poses));
  in.device_world.write(store.velocities, indices, std::move(velocities));
}

void World::set_state(BodyId body, const BodyState& state) { set_states({&body, 1}, {&state, 1}); }

const Settings& World::settings() const { return inside_->device_world.settings(); }

void World::set_gravity(const Vector& gravity) {
  check(Settings{.gravity = gravity});
  if (gravity == settings().gravity) return;
  inside_->settled().device_world.set_gravity(gravity);
  Buffer<BodyPose>& table = inside_->device_world.store().body_poses;
  std::vector<BodyPose> body_poses = inside_->of_all_bodies(table);
  for (BodyPose& body_pose : body_poses) body_pose.rest_time = 0;
  table.upload(body_poses);
}

}  // namespace fulgor::dynamics
