// What can be read of a world.
#include <ranges>
#include "core/hash.hpp"

#include "dynamics/world/inside.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {

bool World::contains(BodyId body) const { return inside_->roster.contains(body); }

std::vector<BodyId> World::bodies() const {
  const Roster& roster = inside_->roster;
  std::vector<BodyId> ids;
  for (u32 index = 0; index < roster.slots().size(); ++index)
    if (roster.slots()[index].role != Role::absent) ids.push_back(roster.id_of(index));
  return ids;
}

std::vector<BodyState> World::states(std::span<const BodyId> bodies) const {
  Inside& in = inside_->settled();
  const std::vector<u32> indices = in.roster.indices_of(bodies);
  const std::vector<Stance> stances = in.keeper.read(in.keeper.store().stances, indices);
  const std::vector<Twist> velocities = in.keeper.read(in.keeper.store().velocities, indices);
  std::vector<BodyState> states(indices.size());
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Rotation<double> turn = widened(stances[i].turn);
    const Point centre = widened(in.roster.slots()[indices[i]].centre);
    states[i] = {to_vector(widened(stances[i].position) - turn(centre)), to_quaternion(turn),
                 to_vector(widened(velocities[i].linear)), to_vector(widened(velocities[i].angular)),
                 velocities[i].is_asleep != 0};
  }
  return states;
}

BodyState World::state(BodyId body) const { return states({&body, 1})[0]; }

std::uint64_t World::steps() const { return inside_->keeper.outcome().steps; }

Totals World::totals() const {
  const Store& store = inside_->settled().keeper.store();
  const std::vector<Traits> traits = inside_->of_all_bodies(store.traits);
  const std::vector<Stance> stances = inside_->of_all_bodies(store.stances);
  const std::vector<Twist> velocities = inside_->of_all_bodies(store.velocities);
  Totals totals;
  Point momentum;
  Point angular_momentum;
  for (std::size_t i = 0; i < traits.size(); ++i) {
    if (traits[i].role != Role::dynamic) continue;
    const double mass = 1.0 / traits[i].inverse_mass;
    const Point position = widened(stances[i].position);
    const Point velocity = widened(velocities[i].linear);
    const Point spin = widened(velocities[i].angular);
    const Rotation<double> frame = widened(stances[i].turn) * widened(traits[i].principal);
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
  const Roster& roster = inside_->settled().roster;
  const std::vector<Traits> traits = inside_->of_all_bodies(inside_->keeper.store().traits);
  const double substeps_a_second = settings().rate * double(settings().substeps);
  std::vector<Contact> contacts;
  for (const Manifold& manifold : inside_->keeper.last_manifolds()) {
    const Touch& touch = manifold.touch;
    if ((traits[touch.a].is_fresh | traits[touch.b].is_fresh) != 0 || touch.watch == Watch::trigger) continue;
    Contact& contact = contacts.emplace_back(
        Contact{roster.id_of(touch.a), roster.id_of(touch.b), to_vector(widened(touch.normal)), kFar<double>});
    for (int i = 0; i < touch.count; ++i) {
      contact.gap = min<double>(contact.gap, touch.points[i].gap - manifold.forgiven);
      contact.force += touch.impulses.normal[i] * substeps_a_second;
    }
  }
  return contacts;
}

std::string World::digest() const {
  const Store& store = inside_->settled().keeper.store();
  return Hash().add(inside_->of_all_bodies(store.stances)).add(inside_->of_all_bodies(store.velocities)).hex();
}

Usage World::usage() const {
  Usage usage = inside_->keeper.usage();
  usage.bodies = inside_->roster.present();
  return usage;
}

const std::vector<std::string>& World::warnings() const {
  std::vector<std::string>& texts = inside_->warnings;
  for (const Diagnostic& each : inside_->diagnostics.all() | std::views::drop(texts.size()))
    texts.push_back(each.text());
  return texts;
}

}  // namespace fulgor::dynamics
