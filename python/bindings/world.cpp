// Making a live world, changing it and stepping it.
#include "body_records.hpp"
#include "core/words.hpp"
#include "device/buffer.hpp"
#include "documents.hpp"
#include "dynamics/io/scene_reader.hpp"
#include "dynamics/scene/joints.hpp"
#include "job/scheduler/open_device.hpp"
#include "jobs.hpp"
#include "live_world.hpp"
#include "parts.hpp"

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

void open_world(LiveWorld* place, const Job& job, Document& document, const std::vector<std::string>& layers,
                const std::optional<nb::bytes>& snapshot) {
  const std::span bytes(static_cast<const std::byte*>(snapshot ? snapshot->data() : nullptr),
                        snapshot ? snapshot->size() : 0);
  const nb::gil_scoped_release unlocked;
  Scene scene = document.read(read_scene);
  Model model = make_world_model(scene, layers);
  const std::shared_ptr<Device> device = open_device(job.options).device;
  Diagnostics diagnostics = Diagnostics::of(scene);
  World world = snapshot ? World::restore(device, bytes) : make_world(scene, model, device, diagnostics);
  model.units = LengthUnit::m;  // For all that is added later.
  model.metres = 1;
  new (place) LiveWorld(device, std::move(model), std::move(world), diagnostics.lines(Severity::warning));
}

nb::object add_bodies(LiveWorld& live, Document& document, std::size_t count, const nb::tuple& states,
                      bool reports_contacts, bool is_trigger) {
  const StateRows rows(states);
  return array_of(live.with([&](World& world) {
    if (live.is_shared())
      throw nb::buffer_error(
          "Adding bodies can move the poses in memory, and an array from poses() still looks at them. Delete it, and "
          "call poses() again afterwards.");
    const SceneBody entry = document.read(read_scene).bodies.at(0);
    check_keys(entry);
    dynamics::Body body = body_of(entry, live.model, world);
    body.reports_contacts = reports_contacts;
    body.is_trigger = is_trigger;
    std::vector bodies(count, body);
    for (std::size_t i = 0; i < count; ++i) rows.apply(i, bodies[i].state);
    return world.add(bodies, entry.origin);
  }),
                  number_of<BodyId>);
}

std::int64_t add_joint(LiveWorld& live, Document& document, std::optional<std::int64_t> a,
                       std::optional<std::int64_t> b) {
  return live.with([&](World& world) {
    const SceneJoint entry = document.read(read_scene).joints.at(0);
    const auto join = [&](Joint& joint) {
      if (a) joint.a = id_of<BodyId>(*a);
      if (b) joint.b = id_of<BodyId>(*b);
      if (entry.anchor || a || b)
        joint.anchor = entry.anchor ? *entry.anchor : world.state(b ? *joint.b : *joint.a).position;
    };
    return number_of(world.add(std::array{plan_joint(entry, live.model, join).joint}, entry.origin)[0]);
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
  const nb::capsule owner(new std::shared_ptr<const void>(std::move(device_world)),
                          [](void* kept) noexcept { delete static_cast<std::shared_ptr<const void>*>(kept); });
  return nb::ndarray<nb::array_api, float>(rows, {count, kPoseWidth}, owner, {}, nb::dtype<float>(),
                                           gpu ? nb::device::cuda::value : nb::device::cpu::value, gpu.value_or(0))
      .cast();
}

/// The host has seen the step end, so a reader in any stream need not wait.
nb::object shared_poses(LiveWorld& live, bool is_previous) {
  auto [poses, share] = live.with([&](World& world) { return std::pair(world.device_poses(), live.share()); });
  // They are the world's copy for readers, and several libraries refuse an array that is marked as read-only.
  auto* rows = const_cast<PackedPose*>(is_previous ? poses.previous : poses.current);
  return pose_array(rows, poses.count, live.device->ordinal(), std::move(share));
}

/// `shared` comes from shared_poses.
nb::object copy_of_poses(LiveWorld& live, const nb::ndarray<const float, nb::ndim<2>>& shared, bool to_host) {
  if (to_host) {
    const auto copy = std::make_shared<std::vector<float>>(shared.size());
    live.with([&](World&) { live.device->download(copy->data(), shared.data(), shared.nbytes()); });
    return pose_array(copy->data(), shared.shape(0), {}, copy);
  }
  using Copy = std::pair<std::shared_ptr<Device>, Buffer<float>>;  // The device must outlive the buffer.
  const auto copy = live.with([&](World&) {
    auto made = std::make_shared<Copy>(live.device, Buffer<float>(*live.device, shared.size(), "a copy of the poses"));
    if (shared.size() > 0) live.device->copy(made->second.data(), shared.data(), shared.nbytes());
    return made;
  });
  return pose_array(copy->second.data(), shared.shape(0), live.device->ordinal(), copy);
}

void bind_bodies(nb::class_<LiveWorld>& type) {
  type.def("add", add_bodies).def("set_states", set_states).def("poses", shared_poses).def("copy_of", copy_of_poses);
  type.def("remove",
           [](LiveWorld& live, const Ids& ids) { live.with([&](World& world) { world.remove(ids_of(ids)); }); });
  type.def("ids", [](LiveWorld& live) { return array_of(live.with(std::mem_fn(&World::bodies)), number_of<BodyId>); });
  type.def("states", [](LiveWorld& live, const Ids& ids) {
    return body_states(live.with([&](World& world) { return world.states(ids_of(ids)); }));
  });
  type.def("set_forces", with_rows(&World::set_forces)).def("apply_impulses", with_rows(&World::apply_impulses));
  type.def("set_targets", with_rows(&World::set_targets));
  type.def("totals", [](LiveWorld& live) { return body_totals(live.with(std::mem_fn(&World::totals))); });
}

void bind_joints(nb::class_<LiveWorld>& type) {
  type.def("add_joint", add_joint, nb::arg(), nb::arg().none(), nb::arg().none());
  type.def("remove_joint", [](LiveWorld& live, std::int64_t id) {
    live.with([&](World& world) { world.remove(id_of<JointId>(id)); });
  });
  type.def("joint_state", [](LiveWorld& live, std::int64_t id) {
    return joint_state(live.with([&](World& world) { return world.state(id_of<JointId>(id)); }));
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
  type.def("device", [](const LiveWorld& live) { return live.device->name(); });
  type.def("bodies", [](const LiveWorld& live) { return dict_of(live.model.bodies, std::mem_fn(&NamedBody::index)); });
  type.def("fills", [](const LiveWorld& live) {
    return dict_of(live.model.fills, [](BodyRange range) { return std::pair(range.first, range.first + range.count); });
  });
  type.def("joints", [](const LiveWorld& live) {
    return list_of(live.model.joints, [](const PlannedJoint& joint) { return to_text(joint.name); });
  });
  type.def("warnings", [](LiveWorld& live) {
    std::vector<std::string> all = live.with([](World& world) { return world.warnings(); });
    all.insert(all.begin(), live.warnings.begin(), live.warnings.end());
    remove_repeats(all);
    return list_of(all, to_text);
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
