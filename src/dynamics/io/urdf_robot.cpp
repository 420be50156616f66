#include "dynamics/io/urdf_robot.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "dynamics/world/check.hpp"

namespace fulgor::dynamics {
namespace {

/// Of what a massless link carries. With less, the joints on its two sides would stretch.
constexpr double kShareOfCarried = 0.05;
constexpr double kRadiusOfPointMass = 0.01;  // m

Bulk with_weight(Bulk bulk, double mass) {
  const double factor = mass / bulk.volume;
  for (Point& row : bulk.second) row = row * factor;
  return {mass, bulk.first * factor, bulk.second};
}

/// The radius of a ball with the same mean moment of inertia.
double radius_like(const Bulk& mass) {
  const Point moments = principal_axes(mass).moments;
  return std::sqrt(std::max(0.0, 2.5 * (moments.x + moments.y + moments.z) / 3));
}

std::array<double, 6> inertia_about_centre(const Bulk& mass) {
  const auto [x, y, z] = mass.placed({}, -mass.centre()).second;
  return {y.y + z.z, x.x + z.z, x.x + y.y, -x.y, -x.z, -y.z};
}

bool has_coordinate(const UrdfJoint& joint) { return joint.type < UrdfJointType::fixed; }

class RobotBuilder {
 public:
  RobotBuilder(const Scene& scene, const SceneModel& model, const Urdf& urdf)
      : model_(model),
        urdf_(urdf),
        metres_(millimetres_in(scene.units) / 1e3),
        is_fixed_(model.fixed_base.value_or(urdf.links[0].name == "world")) {
    check_model(scene.world.gravity);
    place_links();
    for (std::size_t i = lumps_.size(); i-- > 0;) weigh(i);
  }

  void add_to(Scene& scene) {
    std::map<std::string, std::string> owners;
    for (std::size_t i = 0; i < lumps_.size(); ++i) owners[full_name(urdf_.links[i].name)] = body_name(i);
    for (SceneJoint& joint : scene.joints)
      for (std::string& body : joint.bodies)
        if (const auto owner = owners.find(body); owner != owners.end()) body = owner->second;
    for (std::size_t i = 0; i < lumps_.size(); ++i) {
      if (!is_body(i)) continue;
      scene.bodies.push_back(body_of(i));
      if (i > 0 && urdf_.joints[i - 1].type != UrdfJointType::floating) scene.joints.push_back(joint_of(i));
    }
    diagnostics_.add(urdf_.diagnostics);
    for (const auto& [doubt, names] : warnings_)
      diagnostics_.add({.place = model_.file.string(), .problem = formatted("{}: {}.", doubt, listed(names, 6))});
    diagnostics_.report_to(scene);
    scene.inputs.push_back(model_.file);
    scene.inputs.insert(scene.inputs.end(), urdf_.mesh_files.begin(), urdf_.mesh_files.end());
  }

 private:
  /// One for each link. That of the first link of a body holds all of the body, in that link's frame.
  struct Lump {
    UrdfPose in_world, in_owner;
    std::size_t owner = 0;
    double start = 0;  ///< Of the joint that holds it, in radians or metres.
    std::vector<Part> parts;
    Bulk solid, mass;
    Bulk carried;  ///< The mass of the heaviest body that hangs from it.
  };

  [[nodiscard]] std::string full_name(std::string name) const {
    std::ranges::replace(name, '.', '_');
    return model_.name + "/" + name;
  }
  [[nodiscard]] bool is_static(std::size_t link) const { return is_fixed_ && lumps_[link].owner == 0; }
  [[nodiscard]] bool is_body(std::size_t link) const {
    const Lump& lump = lumps_[link];
    return lump.owner == link && (is_static(link) ? !lump.parts.empty() : lump.mass.volume > 0);
  }
  [[nodiscard]] std::string body_name(std::size_t link) const {
    return is_static(link) && !is_body(0) ? "world" : full_name(urdf_.links[lumps_[link].owner].name);
  }
  [[nodiscard]] double unit_of(const UrdfJoint& joint) const {
    return joint.type == UrdfJointType::prismatic ? metres_ : radians(1.0);
  }
  [[nodiscard]] Vector in_scene(Point point) const { return to_vector(point * (1 / metres_)); }
  [[nodiscard]] JointSettings settings_of(const UrdfJoint& joint) const {
    const auto given = model_.joints.find(joint.name);
    JointSettings settings = given != model_.joints.end() ? given->second : JointSettings{{joint.place}};
    if (!settings.limits && joint.limits)
      settings.limits = {(*joint.limits)[0] / unit_of(joint), (*joint.limits)[1] / unit_of(joint)};
    return settings;
  }

  void check_model(const std::optional<Vector>& gravity) {
    const Origin& origin = model_.origin;
    if (model_.name.empty()) throw InputError(origin.place, "the model has no name", "Give it one");
    require_positive(origin, "density", model_.density);
    require_coordinates(origin, "position", model_.state.position);
    check(BodyState{.orientation = model_.state.orientation}, Motion::dynamic, origin);
    if (is_fixed_ && (model_.state.velocity != Vector{} || model_.state.spin != Vector{}))
      throw InputError(origin.of(model_.state.spin == Vector{} ? "velocity" : "spin"),
                       "a model with a fixed base has a velocity or a spin", "Leave that out, or free the base");
    if (model_.spring && model_.spring->rest)
      throw InputError(model_.spring->origin.of("rest"), "the spring of all joints has a rest",
                       "Give it for one joint, as joints.NAME.spring");
    std::vector<std::string> known;
    for (const UrdfJoint& joint : urdf_.joints)
      if (has_coordinate(joint) || (joint.type == UrdfJointType::fixed && !model_.merge_fixed))
        known.push_back(joint.name);
    for (const auto& [name, settings] : model_.joints)
      if (std::ranges::find(known, name) == known.end())
        throw InputError(settings.origin.place, formatted("the model has no moving joint {}", in_quotes(name)),
                         suggest(name, known));
    const bool is_turned = model_.state.orientation != kUnturned || origin.keys.contains("rotation") ||
                           origin.keys.contains("orientation");
    if (const Vector down = gravity.value_or(Settings{}.gravity); !is_turned && down[1] < -std::abs(down[2]))
      diagnostics_.warn(model_.origin.place, "URDF has z up, and this scene has y up.",
                        "To stand the model upright, give it rotation = [-90, 0, 0].");
  }

  double start_of(const UrdfJoint& joint) {
    const JointSettings settings = settings_of(joint);
    if (model_.hold && joint.effort == 0 && !settings.motor)
      warnings_["These joints give no effort, so they are not held"].push_back(joint.name);
    double start = settings.start.value_or(0);
    require_between(settings.origin, "start", start, -kLargestSize, kLargestSize);
    if (!settings.start && settings.limits) {
      start = std::min(std::max(start, (*settings.limits)[0]), (*settings.limits)[1]);
      if (start != 0)
        warnings_["0 is outside the limits of these joints, so they start at the nearer one"].push_back(joint.name);
    }
    return start * unit_of(joint);
  }

  [[nodiscard]] bool merges(std::size_t link) const {
    const UrdfJoint& joint = urdf_.joints[link - 1];
    const std::size_t owner = lumps_[joint.parent].owner;
    const bool is_frame = urdf_.links[link].mass.volume == 0 || (lumps_[owner].mass.volume == 0 && !is_static(owner));
    return joint.type == UrdfJointType::fixed && (model_.merge_fixed || is_frame);
  }

  void place_links() {
    lumps_.resize(urdf_.links.size());
    lumps_[0].in_world = {to_rotation(model_.state.orientation), to_point(model_.state.position) * metres_};
    absorb(0);
    for (std::size_t i = 1; i < lumps_.size(); ++i) {
      const UrdfJoint& joint = urdf_.joints[i - 1];
      const Lump& parent = lumps_[joint.parent];
      Lump& lump = lumps_[i];
      if (has_coordinate(joint)) lump.start = start_of(joint);
      const UrdfPose moved = joint.type == UrdfJointType::prismatic
                                 ? UrdfPose{{}, joint.axis * lump.start}
                                 : UrdfPose{{joint.axis * std::sin(lump.start / 2), std::cos(lump.start / 2)}};
      lump.in_world = parent.in_world * joint.pose * moved;
      lump.owner = merges(i) ? parent.owner : i;
      if (lump.owner != i) lump.in_owner = parent.in_owner * joint.pose;
      absorb(i);
    }
  }

  void absorb(std::size_t index) {
    const UrdfLink& link = urdf_.links[index];
    const UrdfPose pose = lumps_[index].in_owner;
    Lump& owner = lumps_[lumps_[index].owner];
    owner.mass += link.mass.placed(pose.turn, pose.position);
    owner.solid += link.solid.placed(pose.turn, pose.position);
    for (Part part : link.parts) {
      const UrdfPose placed = pose * UrdfPose{to_rotation(part.orientation), to_point(part.position)};
      part.position = in_scene(placed.position);
      part.orientation = to_quaternion(placed.turn);
      for (double& side : part.size) side /= metres_;
      part.radius /= metres_;
      part.length /= metres_;
      owner.parts.push_back(std::move(part));
    }
  }

  /// Makes up what a body lacks to be dynamic. Those that hang from it have had their turn.
  void weigh(std::size_t link) {
    Lump& lump = lumps_[link];
    if (lump.owner != link || is_static(link)) return;
    const auto doubt = [&](const std::string& text) { warnings_[text].push_back(urdf_.links[link].name); };
    const bool is_bare = lump.mass.volume == 0 && lump.parts.empty();
    if (lump.mass.volume > 0) {
      if (principal_axes(lump.mass).moments.x < kMinLength * kMinLength) {
        const Bulk shape = lump.parts.empty() ? bulk_of(sphere(kRadiusOfPointMass)) : lump.solid;
        lump.mass = with_weight(shape.placed({}, lump.mass.centre() - shape.centre()), lump.mass.volume);
        doubt(
            "These links have next to no inertia about some axis, so they take that of their shapes, or of a small "
            "ball");
      }
    } else if (!lump.parts.empty()) {
      lump.mass = with_weight(lump.solid, lump.solid.volume * model_.density);
      doubt(formatted("These links have no mass, so their shapes are filled at {} kg/m3", model_.density));
    } else if (lump.carried.volume > 0) {
      lump.mass = with_weight(bulk_of(sphere(radius_like(lump.carried))), kShareOfCarried * lump.carried.volume);
      doubt(formatted("These links have no mass or shape, so they get {:g} % of the mass that they carry",
                      100 * kShareOfCarried));
    } else {
      doubt("These links have no mass or shape and carry none, so they are left out");
      return;
    }
    if (link == 0 || urdf_.joints[link - 1].type == UrdfJointType::floating) return;
    // A run of massless links must not get ever lighter.
    const Bulk& load = is_bare ? lump.carried : lump.mass;
    Bulk& carried = lumps_[lumps_[urdf_.joints[link - 1].parent].owner].carried;
    if (load.volume > carried.volume) carried = load;
  }

  [[nodiscard]] SceneBody body_of(std::size_t link) const {
    const Lump& lump = lumps_[link];
    SceneBody body{.origin{urdf_.links[link].place, model_.origin.keys},
                   .name = body_name(link),
                   .parts = lump.parts,
                   .motion = is_static(link) ? Motion::fixed : Motion::dynamic,
                   .state{in_scene(lump.in_world.position), to_quaternion(lump.in_world.turn)},
                   .friction = model_.friction,
                   .restitution = model_.restitution,
                   .damping = model_.damping,
                   .spin_damping = model_.spin_damping,
                   .layers = model_.layers,
                   .collides_with = model_.collides_with,
                   .collision_group = model_.self_collide ? "" : model_.name};
    if (is_static(link)) return body;
    const Point centre = lump.mass.centre();
    const Point arm = lump.in_world.position + lump.in_world.turn(centre) - lumps_[0].in_world.position;
    body.state.spin = model_.state.spin;
    body.state.velocity =
        to_vector(to_point(model_.state.velocity) + cross(to_point(model_.state.spin), arm) * (1 / metres_));
    body.mass = lump.mass.volume;
    body.inertia = inertia_about_centre(lump.mass);
    body.centre_of_mass = in_scene(centre);
    if (body.parts.empty()) {  // The solver wants a shape.
      body.parts = {{.kind = PartKind::sphere,
                     .radius = radius_like(lump.mass) / metres_,
                     .position = in_scene(centre),
                     .origin = body.origin}};
      body.layers = {};
    }
    return body;
  }

  [[nodiscard]] SceneJoint joint_of(std::size_t link) const {
    const UrdfJoint& source = urdf_.joints[link - 1];
    const Lump& lump = lumps_[link];
    SceneJoint joint{settings_of(source),
                     full_name(source.name),
                     JointKind::fixed,
                     {body_name(source.parent), body_name(link)},
                     in_scene(lump.in_world.position)};
    if (!has_coordinate(source)) return joint;
    joint.type = source.type == UrdfJointType::prismatic ? JointKind::slider : JointKind::hinge;
    joint.axis = to_vector(lump.in_world.turn(source.axis));
    if (!joint.start && joint.limits && lump.start != 0) joint.start = (*joint.limits)[lump.start > 0 ? 0 : 1];
    if (const double brake = source.friction + (model_.hold ? source.effort : 0); !joint.motor && brake > 0)
      joint.motor = {.origin{source.place}, .most_force = std::min(brake, kMaxForce)};
    if (!joint.spring) joint.spring = model_.spring;
    if (source.damping > 0) {
      if (!joint.spring) joint.spring = {.origin{source.place}};
      joint.spring->damping += source.damping;
    }
    return joint;
  }

  const SceneModel& model_;
  const Urdf& urdf_;
  double metres_;
  bool is_fixed_;
  std::vector<Lump> lumps_;
  Diagnostics diagnostics_;
  std::map<std::string, std::vector<std::string>> warnings_;  ///< The names that each warning is about.
};

}  // namespace

void add_robot(Scene& scene, const SceneModel& model, const Urdf& urdf) {
  RobotBuilder(scene, model, urdf).add_to(scene);
}

}  // namespace fulgor::dynamics
