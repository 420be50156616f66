// Making a live world, changing it and stepping it.
#include "fulgor/dynamics.hpp"
#include "fulgor/scene_document.hpp"
#include "jobs.hpp"
#include "live_world.hpp"
#include "parts.hpp"
#include "results.hpp"

namespace fulgor::python::of_dynamics {
namespace {

using namespace dynamics;
using Ids = Column<std::int64_t>;

/// Position, orientation, velocity and spin. The package has given each one row for each body, or none.
struct StateRows {
  Rows<double, 3> position;
  Rows<double, 4> orientation;
  Rows<double, 3> velocity, spin;

  explicit StateRows(const nb::tuple& rows)
      : position(nb::cast<Rows<double, 3>>(rows[0])),
        orientation(nb::cast<Rows<double, 4>>(rows[1])),
        velocity(nb::cast<Rows<double, 3>>(rows[2])),
        spin(nb::cast<Rows<double, 3>>(rows[3])) {}

  void apply(std::size_t body, BodyState& state) const {
    const auto take = [&](const auto& rows, auto& value) {
      if (body < rows.shape(0)) std::copy_n(&rows(body, 0), value.size(), value.begin());
    };
    take(position, state.position);
    take(orientation, state.orientation);
    take(velocity, state.velocity);
    take(spin, state.spin);
  }
};

void open_world(LiveWorld* place, const Job& job, SceneDocument& document, const std::vector<std::string>& layers,
                const std::optional<nb::bytes>& snapshot) {
  std::optional<std::span<const std::byte>> bytes;
  if (snapshot) bytes.emplace(static_cast<const std::byte*>(snapshot->data()), snapshot->size());
  const nb::gil_scoped_release unlocked;
  new (place) LiveWorld(LiveScene(document.read<Scene>(), job.options, layers, bytes));
}

nb::object add_bodies(LiveWorld& live, SceneDocument& document, std::size_t count, const nb::tuple& states,
                      bool reports_contacts, bool is_trigger) {
  const StateRows rows(states);
  return array_of(live.with([&](World& world) {
    if (live.is_shared())
      throw nb::buffer_error(
          "Adding bodies can move the poses in memory, and an array from poses() still looks at them. Delete it, and "
          "call poses() again afterwards.");
    const SceneBody entry = document.read<Scene>().bodies.at(0);
    dynamics::Body body = live.scene().body_of(entry);
    body.reports_contacts = reports_contacts;
    body.is_trigger = is_trigger;
    std::vector bodies(count, body);
    for (std::size_t i = 0; i < count; ++i) rows.apply(i, bodies[i].state);
    return world.add(bodies, entry.origin);
  }),
                  number_of<BodyId>);
}

std::int64_t add_joint(LiveWorld& live, SceneDocument& document, std::optional<std::int64_t> a,
                       std::optional<std::int64_t> b) {
  const auto body = [](std::optional<std::int64_t> id) {
    return id ? std::optional(id_of<BodyId>(*id)) : std::nullopt;
  };
  return live.with([&](World& /*world*/) {
    return number_of(live.scene().add_joint(document.read<Scene>().joints.at(0), body(a), body(b)));
  });
}

void set_states(LiveWorld& live, const Ids& ids, const nb::tuple& states) {
  const StateRows rows(states);
  live.with([&](World& world) {
    const std::vector<BodyId> bodies = ids_of(ids);
    std::vector<BodyState> changed = world.states(bodies);
    for (std::size_t i = 0; i < changed.size(); ++i) rows.apply(i, changed[i]);
    world.set_states(bodies, changed);
  });
}

/// A method that takes a `Row` of plain numbers for each body.
template <class Row>
auto with_rows(void (World::*method)(std::span<const BodyId>, std::span<const Row>)) {
  return [method](LiveWorld& live, const Ids& ids, const Rows<double, sizeof(Row) / sizeof(double)>& rows) {
    live.with([&](World& world) { (world.*method)(ids_of(ids), values_of<Row>(rows)); });
  };
}

constexpr std::size_t kPoseWidth = sizeof(PackedPose) / sizeof(float);

/// `rows` are on that GPU or else on the host, and last as long as `device_world`.
nb::object pose_array(void* rows, std::size_t count, std::optional<int> gpu, std::shared_ptr<const void> device_world) {
  const nb::capsule owner = capsule_of(std::move(device_world));
  return nb::ndarray<nb::array_api, float>(rows, {count, kPoseWidth}, owner, {}, nb::dtype<float>(),
                                           gpu ? nb::device::cuda::value : nb::device::cpu::value, gpu.value_or(0))
      .cast();
}

/// The host has seen the step end, so a reader in any stream need not wait.
nb::object shared_poses(LiveWorld& live, bool is_previous) {
  auto [poses, share] = live.with([&](World& world) { return std::pair(world.device_poses(), live.share()); });
  // They are the world's copy for readers, and several libraries refuse an array that is marked as read-only.
  auto* rows = const_cast<PackedPose*>(is_previous ? poses.previous : poses.current);
  return pose_array(rows, poses.count, live.scene().gpu(), std::move(share));
}

/// `shared` comes from shared_poses.
nb::object copy_of_poses(LiveWorld& live, const nb::ndarray<const float, nb::ndim<2>>& shared, bool to_host) {
  const std::span poses(reinterpret_cast<const PackedPose*>(shared.data()), shared.shape(0));
  const auto copy = live.with([&](World& /*world*/) { return live.scene().copy_poses(poses, to_host); });
  return pose_array(copy.get(), poses.size(), to_host ? std::nullopt : live.scene().gpu(), copy);
}

void bind_bodies(nb::class_<LiveWorld>& type) {
  type.def("add", add_bodies).def("set_states", set_states).def("poses", shared_poses).def("copy_of", copy_of_poses);
  type.def("remove",
           [](LiveWorld& live, const Ids& ids) { live.with([&](World& world) { world.remove(ids_of(ids)); }); });
  type.def("ids", [](LiveWorld& live) { return array_of(live.with(std::mem_fn(&World::bodies)), number_of<BodyId>); });
  type.def("states", [](LiveWorld& live, const Ids& ids) {
    return object_of(live.with([&](World& world) { return fields_of(world.states(ids_of(ids))); }));
  });
  type.def("set_forces", with_rows(&World::set_forces)).def("apply_impulses", with_rows(&World::apply_impulses));
  type.def("set_targets", with_rows(&World::set_targets));
  type.def("totals", [](LiveWorld& live) { return object_of(fields_of(live.with(std::mem_fn(&World::totals)))); });
}

void bind_joints(nb::class_<LiveWorld>& type) {
  type.def("add_joint", add_joint, nb::arg(), nb::arg().none(), nb::arg().none());
  type.def("remove_joint", [](LiveWorld& live, std::int64_t id) {
    live.with([&](World& world) { world.remove(id_of<JointId>(id)); });
  });
  type.def("joint_state", [](LiveWorld& live, std::int64_t id) {
    return object_of(live.with([&](World& world) { return fields_of(world.state(id_of<JointId>(id))); }));
  });
  type.def(
      "set_drive",
      [](LiveWorld& live, std::int64_t id, double speed, double most_force, double stiffness, double damping,
         std::optional<double> rest) {
        const Drive drive{speed, most_force, stiffness, damping, rest};
        live.with([&](World& world) { world.set_drive(id_of<JointId>(id), drive); });
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}

void bind_stepping(nb::class_<LiveWorld>& type) {
  type.def("step", [](LiveWorld& live, std::size_t count) { live.with([&](World& world) { world.step(count); }); });
  type.def(
      "tick",
      [](LiveWorld& live, std::size_t count, std::optional<double> budget_ms) {
        return live.with([&](World& world) { return world.tick(count, budget_ms).lag; });
      },
      nb::arg(), nb::arg().none());
  type.def("steps", [](LiveWorld& live) { return live.with(std::mem_fn(&World::steps)); });
  type.def("rate", [](LiveWorld& live) { return live.with([](World& world) { return world.settings().rate; }); });
  type.def("set_gravity", [](LiveWorld& live, const Vector& gravity) {
    live.with([&](World& world) { world.set_gravity(gravity); });
  });
  type.def("digest", [](LiveWorld& live) { return live.with(std::mem_fn(&World::digest)); });
  type.def("snapshot", [](LiveWorld& live) {
    const std::vector<std::byte> bytes = live.with(std::mem_fn(&World::snapshot));
    return nb::bytes(bytes.data(), bytes.size());
  });
}

void bind_names(nb::class_<LiveWorld>& type) {
  type.def("device", [](const LiveWorld& live) { return live.scene().device_name(); });
  type.def("bodies",
           [](const LiveWorld& live) { return dict_of(live.scene().bodies(), std::mem_fn(&NamedBody::index)); });
  type.def("fills", [](const LiveWorld& live) {
    return dict_of(live.scene().fills(),
                   [](BodyRange range) { return std::pair(range.first, range.first + range.count); });
  });
  type.def("joints", [](const LiveWorld& live) { return list_of(live.scene().joint_names(), to_text); });
  type.def("warnings", [](LiveWorld& live) {
    return list_of(live.with([&](World& /*world*/) { return live.scene().warnings(); }), to_text);
  });
}

}  // namespace
}  // namespace fulgor::python::of_dynamics

void fulgor::python::bind_world(nb::module_& module) {
  using namespace of_dynamics;
  nb::class_<LiveWorld> type(module, "World");
  type.def("__init__", open_world, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  for (const auto bind : {bind_bodies, bind_joints, bind_stepping, bind_names, bind_world_queries}) bind(type);
}
