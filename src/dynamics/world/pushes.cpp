// Forces, impulses and kinematic targets.

#include "core/format.hpp"
#include "dynamics/world/check.hpp"
#include "dynamics/world/inside.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {
namespace {

std::vector<u32> indices_with_role(const BodyTable& body_table, std::span<const BodyId> bodies, Role role) {
  std::vector<u32> indices = body_table.indices_of(bodies, true);
  for (const u32 index : indices)
    if (body_table.slots()[index].role != role)
      throw InputError("", formatted("body {} is not {}", index, role == Role::dynamic ? "dynamic" : "kinematic"),
                       "Give forces and impulses to dynamic bodies, and targets to kinematic ones");
  return indices;
}

}  // namespace

void World::set_forces(std::span<const BodyId> bodies, std::span<const Push> forces) {
  Inside& in = inside_->settled();
  check_one_each(forces.size(), "forces", bodies.size());
  const std::vector<u32> indices = indices_with_role(in.body_table, bodies, Role::dynamic);
  std::vector<Twist> loads(forces.size());
  check_each(forces.size(), {}, [&](std::size_t i, const Origin& at) {
    check(forces[i], at);
    loads[i] = {narrowed(to_point(forces[i].linear)), 0, narrowed(to_point(forces[i].angular))};
  });
  in.device_world.write(in.device_world.store().loads, indices, std::move(loads));
  in.wake(indices);
}

void World::apply_impulses(std::span<const BodyId> bodies, std::span<const Push> impulses) {
  Inside& in = inside_->settled();
  check_one_each(impulses.size(), "impulses", bodies.size());
  const std::vector<Traits> traits =
      in.device_world.read(in.device_world.store().traits, indices_with_role(in.body_table, bodies, Role::dynamic));
  std::vector<BodyState> after = states(bodies);
  check_each(impulses.size(), {}, [&](std::size_t i, const Origin& at) {
    check(impulses[i], at);
    const Rotation<double> frame = to_rotation(after[i].orientation) * widened(traits[i].principal);
    const Point spin =
        frame(times(widened(reciprocal(traits[i].moments)), frame.inverse()(to_point(impulses[i].angular))));
    after[i].velocity = to_vector(to_point(after[i].velocity) + to_point(impulses[i].linear) * traits[i].inverse_mass);
    after[i].spin = to_vector(to_point(after[i].spin) + spin);
  });
  set_states(bodies, after);
}

void World::set_targets(std::span<const BodyId> bodies, std::span<const Target> targets) {
  check_one_each(targets.size(), "targets", bodies.size());
  indices_with_role(inside_->body_table, bodies, Role::kinematic);
  std::vector<BodyState> moving = states(bodies);
  check_each(targets.size(), {}, [&](std::size_t i, const Origin& at) {
    check(BodyState{targets[i].position, targets[i].orientation}, Motion::kinematic, at);
    const Rotation<double> turn = to_rotation(targets[i].orientation) * to_rotation(moving[i].orientation).inverse();
    const double sine = length(turn.axis);
    const double angle_over_sine = sine > 0 ? std::copysign(2 * std::atan2(sine, std::abs(turn.w)) / sine, turn.w) : 0;
    moving[i].velocity = to_vector((to_point(targets[i].position) - to_point(moving[i].position)) * settings().rate);
    moving[i].spin = to_vector(turn.axis * (angle_over_sine * settings().rate));
  });
  set_states(bodies, moving);
}

}  // namespace fulgor::dynamics
