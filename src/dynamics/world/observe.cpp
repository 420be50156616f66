// What can be read of a world.
#include <ranges>
#include "core/hash.hpp"

#include "dynamics/world/inside.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {

bool World::contains(BodyId body) const { return inside_->body_table.contains(body); }

std::vector<BodyId> World::bodies() const {
  const BodyTable& body_table = inside_->body_table;
  std::vector<BodyId> ids;
  for (u32 index = 0; index < body_table.slots().size(); ++index)
    if (body_table.slots()[index].role != Role::absent) ids.push_back(body_table.id_of(index));
  return ids;
}

std::vector<BodyState> World::states(std::span<const BodyId> bodies) const {
  Inside& in = inside_->settled();
  const std::vector<u32> indices = in.body_table.indices_of(bodies);
  const std::vector<BodyPose> body_poses = in.device_world.read(in.device_world.store().body_poses, indices);
  const std::vector<Twist> velocities = in.device_world.read(in.device_world.store().velocities, indices);
  std::vector<BodyState> states(indices.size());
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Rotation<double> turn = widened(body_poses[i].turn);
    const Point centre = widened(in.body_table.slots()[indices[i]].centre);
    states[i] = {to_vector(widened(body_poses[i].position) - turn(centre)), to_quaternion(turn),
                 to_vector(widened(velocities[i].linear)), to_vector(widened(velocities[i].angular)),
                 velocities[i].is_asleep != 0};
  }
  return states;
}

BodyState World::state(BodyId body) const { return states({&body, 1})[0]; }

std::uint64_t World::steps() const { return inside_->device_world.outcome().steps; }

Totals World::totals() const {
  const Store& store = inside_->settled().device_world.store();
  const std::vector<Traits> traits = inside_->of_all_bodies(store.traits);
  const std::vector<BodyPose> body_poses = inside_->of_all_bodies(store.body_poses);
  const std::vector<Twist> velocities = inside_->of_all_bodies(store.velocities);
  Totals totals;
  Point momentum;
  Point angular_momentum;
  for (std::size_t i = 0; i < traits.size(); ++i) {
    if (traits[i].role != Role::dynamic) continue;
    const double mass = 1.0 / traits[i].inverse_mass;
    const Point position = widened(body_poses[i].position);
    const Point velocity = widened(velocities[i].linear);
    const Point spin = widened(velocities[i].angular);
    const Rotation<double> frame = widened(body_poses[i].turn) * widened(traits[i].principal);
    const Point own = frame(times(widened(traits[i].moments), frame.inverse()(spin)));
    totals.kinetic_energy += (mass * squared(velocity) + dot(own, spin)) / 2;
    totals.potential_energy -= mass * dot(to_point(settings().gravity), position);
    totals.asleep += velocities[i].is_asleep;
    momentum = momentum + velocity * mass;
    angular_momentum = angular_momentum + own + cross(position, velocity * mass);
  }
  totals.momentum = to_vector(momentum);
  totals.angular_momentum = to_vector(angular_momentum);
  return totals;
}

std::vector<Contact> World::contacts() const {
  const BodyTable& body_table = inside_->settled().body_table;
  const std::vector<Traits> traits = inside_->of_all_bodies(inside_->device_world.store().traits);
  const double substeps_a_second = settings().rate * double(settings().substeps);
  std::vector<Contact> contacts;
  for (const Manifold& manifold : inside_->device_world.last_manifolds()) {
    const ContactConstraint& touch = manifold.touch;
    if ((traits[touch.a.get()].is_fresh | traits[touch.b.get()].is_fresh) != 0 || touch.watch == Watch::trigger)
      continue;
    Contact& contact = contacts.emplace_back(
        Contact{body_table.id_of(touch.a), body_table.id_of(touch.b), to_vector(widened(touch.normal)), kFar<double>});
    for (int i = 0; i < touch.count; ++i) {
      contact.gap = min<double>(contact.gap, touch.points[i].gap - manifold.initial_overlap);
      contact.force += touch.impulses.normal[i] * substeps_a_second;
    }
  }
  return contacts;
}

std::string World::digest() const {
  const Store& store = inside_->settled().device_world.store();
  return Hash().add(inside_->of_all_bodies(store.body_poses)).add(inside_->of_all_bodies(store.velocities)).hex();
}

Usage World::usage() const {
  Usage usage = inside_->device_world.usage();
  usage.bodies = inside_->body_table.present();
  return usage;
}

const std::vector<std::string>& World::warnings() const {
  std::vector<std::string>& texts = inside_->warnings;
  for (const Diagnostic& each : inside_->diagnostics.all() | std::views::drop(texts.size()))
    texts.push_back(each.text());
  return texts;
}

}  // namespace fulgor::dynamics
