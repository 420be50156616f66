#include "dynamics/io/urdf_file.hpp"

#include <set>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "dynamics/world/check.hpp"
#include "io/text/xml_file.hpp"

namespace fulgor::dynamics {
namespace {

class UrdfReader {
 public:
  UrdfReader(const std::filesystem::path& file, std::string_view named_at, const Packages& packages)
      : name_(file.string()), xml_(file, named_at), meshes_(file, packages, urdf_.diagnostics) {}

  Urdf read() {
    check_root();
    list_links();
    list_joints();
    // All of the tree is checked before the first mesh is read.
    const std::vector<Branch> tree = in_order();
    for (const Branch& branch : tree)
      if (!branch.joint.empty()) urdf_.joints.push_back(joint_of(branch.joint, branch.parent));
    for (const Branch& branch : tree) urdf_.links.push_back(link_of(branch.link));
    meshes_.warn_of_simplified();
    urdf_.mesh_files = meshes_.files();
    for (const auto& [doubt, names] : warnings_)
      urdf_.diagnostics.add({.place = name_, .problem = formatted("{}: {}.", doubt, listed(names, 6))});
    return std::move(urdf_);
  }

 private:
  struct Branch {
    pugi::xml_node link, joint;
    std::size_t parent = 0;
  };

  void check_root() const {
    const pugi::xml_node root = xml_.root();
    if (std::string_view(root.name()) != "robot")
      xml_.refuse(root, formatted("the file starts with {}, and URDF with <robot>", in_quotes(root.name())),
                  "Convert it to URDF");
    const pugi::xml_node macro =
        root.find_node([](pugi::xml_node node) { return std::string_view(node.name()).starts_with("xacro:"); });
    if (!macro.empty())
      xml_.refuse(macro, formatted("{} is a macro", in_quotes(macro.name())), "Expand the file with xacro first");
    xml_.refuse_misspelt(root, {"link", "joint"});
  }

  void list_links() {
    for (const pugi::xml_node link : xml_.root().children("link")) {
      const std::string name = xml_.word(link, "name");
      if (!links_.emplace(name, Branch{link}).second)
        xml_.refuse(link, formatted("a second link is named {}", in_quotes(name)), "Give each a name of its own");
      if (links_.size() > kMaxLinks)
        xml_.refuse(link, formatted("this is link {}", kMaxLinks + 1), formatted("Keep to {}", kMaxLinks));
    }
    if (links_.empty()) xml_.refuse(xml_.root(), "the robot has no <link>", "Add one");
  }

  Branch& named_link(pugi::xml_node joint, const char* role) {
    const pugi::xml_node end = xml_.required_child(joint, role);
    const std::string name = xml_.word(end, "link");
    if (const auto found = links_.find(name); found != links_.end()) return found->second;
    std::vector<std::string> known;
    known.reserve(links_.size());
    for (const auto& [other, link] : links_) known.push_back(other);
    xml_.refuse(end, formatted("no link is named {}", in_quotes(name)), suggest(name, known));
  }

  void list_joints() {
    std::set<std::string> names;
    for (const pugi::xml_node joint : xml_.root().children("joint")) {
      xml_.refuse_misspelt(joint, {"name", "type", "parent", "child", "origin", "axis", "limit", "dynamics", "mimic"});
      if (const std::string name = xml_.word(joint, "name"); !names.insert(name).second)
        xml_.refuse(joint, formatted("a second joint is named {}", in_quotes(name)), "Give each a name of its own");
      Branch& child = named_link(joint, "child");
      if (!child.joint.empty())
        xml_.refuse(joint, formatted("the link {} has a second parent", in_quotes(xml_.word(child.link, "name"))),
                    "Keep one, and close the loop with a [[joint]] in the scene");
      child.joint = joint;
      children_[named_link(joint, "parent").link].push_back(child);
    }
  }

  std::vector<Branch> in_order() {
    std::vector<Branch> tree;
    std::vector<std::string> roots;
    for (const auto& [name, branch] : links_)
      if (branch.joint.empty()) tree.push_back(branch), roots.push_back(name);
    if (roots.size() > 1)
      xml_.refuse(tree[1].link, formatted("{} links have no parent: {}", roots.size(), listed(roots, 6)),
                  "Join them into one tree");
    std::set<pugi::xml_node> reached;
    for (std::size_t i = 0; i < tree.size(); ++i) {
      reached.insert(tree[i].link);
      for (const Branch& child : children_[tree[i].link]) tree.push_back({child.link, child.joint, i});
    }
    for (const auto& [name, branch] : links_)
      if (!reached.contains(branch.link))
        xml_.refuse(branch.joint, formatted("the link {} hangs from a loop of joints", in_quotes(name)),
                    "Make a tree, and close the loop with a [[joint]] in the scene");
    return tree;
  }

  [[nodiscard]] UrdfPose pose_in(pugi::xml_node node) const {
    const pugi::xml_node origin = xml_.child(node, "origin");
    xml_.refuse_misspelt(origin, {"xyz", "rpy", "quat_xyzw"});
    Quaternion turn = orientation_of(to_vector(to_point(xml_.vector_or(origin, "rpy", {})) * (1 / radians(1.0))));
    if (!origin.attribute("quat_xyzw").empty()) {
      if (!origin.attribute("rpy").empty()) xml_.refuse(origin, "<origin> has both rpy and quat_xyzw", "Keep one");
      std::ranges::copy(xml_.numbers(origin, "quat_xyzw", 4), turn.begin());
      check(BodyState{.orientation = turn}, Motion::dynamic, {xml_.place(origin)});
    }
    return {to_rotation(turn), to_point(xml_.vector_or(origin, "xyz", {}))};
  }

  [[nodiscard]] Bulk mass_in(pugi::xml_node inertial) const {
    if (inertial.empty()) return {};
    xml_.refuse_misspelt(inertial, {"origin", "mass", "inertia"});
    const double mass = xml_.number(xml_.required_child(inertial, "mass"), "value", 0);
    if (mass == 0) return {};
    Bulk bulk{mass};
    if (const pugi::xml_node inertia = xml_.child(inertial, "inertia"); !inertia.empty()) {
      xml_.refuse_misspelt(inertia, {"ixx", "iyy", "izz", "ixy", "ixz", "iyz"});
      const auto moment = [&](const char* key) { return xml_.number(inertia, key, 0); };
      const auto product = [&](const char* key) { return -xml_.number_if_any(inertia, key).value_or(0); };
      const double xx = moment("ixx"), yy = moment("iyy"), zz = moment("izz"), half = (xx + yy + zz) / 2;
      const double xy = product("ixy"), xz = product("ixz"), yz = product("iyz");
      bulk.second = {{{half - xx, xy, xz}, {xy, half - yy, yz}, {xz, yz, half - zz}}};
      if (const double least = principal_axes(bulk).moments.x * mass; least < -1e-6 * half)
        xml_.refuse(inertia, formatted("the inertia has a principal moment of {:.3g} kg m2", least),
                    "Check ixy, ixz and iyz");
    }
    const UrdfPose pose = pose_in(inertial);
    return bulk.placed(pose.turn, pose.position);
  }

  void add_collision(pugi::xml_node collision, UrdfLink& link) {
    xml_.refuse_misspelt(collision, {"origin", "geometry"});
    const pugi::xml_node geometry = xml_.required_child(collision, "geometry"), shape = geometry.first_child();
    if (shape.empty() || !shape.next_sibling().empty())
      xml_.refuse(geometry, "<geometry> does not have exactly one shape", "Give each shape a <collision> of its own");
    xml_.refuse_misspelt(shape, {"size", "radius", "length", "filename", "scale"});
    const std::string_view kind = shape.name();
    Part part;
    std::optional<Bulk> bulk;
    if (kind == "box") {
      part.size = xml_.numbers(shape, "size", 3);
    } else if (kind == "sphere") {
      part = sphere(xml_.number(shape, "radius"));
    } else if (kind == "cylinder" || kind == "capsule") {
      part = (kind == "capsule" ? capsule : cylinder)(xml_.number(shape, "radius"), xml_.number(shape, "length"));
    } else if (kind == "mesh") {
      const UrdfHull& hull =
          meshes_.hull(xml_.word(shape, "filename"), xml_.vector_or(shape, "scale", {1, 1, 1}), xml_.place(shape));
      part = {.kind = PartKind::hull, .mesh = hull.mesh};
      bulk = hull.bulk;
    } else {
      xml_.refuse(geometry, formatted("the shape is {}", in_quotes(kind)),
                  suggest(kind, {"box", "sphere", "cylinder", "capsule", "mesh"}));
    }
    const UrdfPose pose = pose_in(collision);
    part.position = to_vector(pose.position);
    part.orientation = to_quaternion(pose.turn);
    part.origin = {xml_.place(shape)};
    check(part);
    link.solid += (bulk ? *bulk : bulk_of(part)).placed(pose.turn, pose.position);
    link.parts.push_back(std::move(part));
  }

  UrdfLink link_of(pugi::xml_node node) {
    xml_.refuse_misspelt(node, {"name", "inertial", "visual", "collision"});
    UrdfLink link{
        .name = xml_.word(node, "name"), .place = xml_.place(node), .mass = mass_in(xml_.child(node, "inertial"))};
    for (const pugi::xml_node collision : node.children("collision")) add_collision(collision, link);
    if (link.parts.empty() && !node.child("visual").empty())
      warnings_["These links have a <visual> but no <collision>, so they touch nothing"].push_back(link.name);
    return link;
  }

  [[nodiscard]] UrdfJointType type_of(pugi::xml_node joint) const {
    const std::vector<std::string> types{"revolute", "continuous", "prismatic", "fixed", "floating"};
    const std::string type = xml_.word(joint, "type");
    const auto found = std::ranges::find(types, type);
    if (found == types.end())
      xml_.refuse(joint, formatted("the joint's type is {}", in_quotes(type)),
                  type == "planar" ? "Write it as two prismatic joints and a continuous one" : suggest(type, types));
    return UrdfJointType(found - types.begin());
  }

  void read_limits(pugi::xml_node node, UrdfJoint& joint) {
    const pugi::xml_node limit = xml_.child(node, "limit");
    xml_.refuse_misspelt(limit, {"lower", "upper", "effort", "velocity"});
    joint.effort = std::abs(xml_.number_if_any(limit, "effort").value_or(0));
    if (joint.type == UrdfJointType::continuous) return;
    const std::optional<double> lower = xml_.number_if_any(limit, "lower"), upper = xml_.number_if_any(limit, "upper");
    if (!lower && !upper) {
      warnings_["These joints give no range, so they have no limits"].push_back(joint.name);
      return;
    }
    const double low = lower.value_or(0), high = upper.value_or(0);
    if (low > high)
      xml_.refuse(limit, formatted("lower is {}, and upper is {}", low, high),
                  "Swap them, or leave both out for no limits");
    if (low == high) warnings_["These joints have equal limits, so they are locked"].push_back(joint.name);
    // Exporters write 1e16 and the like for no limit. No coordinate gets past this one.
    joint.limits = {std::max(low, -kMaxLength / 2), std::min(high, kMaxLength / 2)};
  }

  UrdfJoint joint_of(pugi::xml_node node, std::size_t parent) {
    UrdfJoint joint{pose_in(node), xml_.word(node, "name"), xml_.place(node), type_of(node), parent};
    if (joint.type == UrdfJointType::fixed || joint.type == UrdfJointType::floating) return joint;
    const pugi::xml_node axis = xml_.child(node, "axis"), dynamics = xml_.child(node, "dynamics");
    xml_.refuse_misspelt(axis, {"xyz", "rpy"});
    joint.axis = to_point(xml_.vector_or(axis, "xyz", {1, 0, 0}));
    if (length(joint.axis) < 1e-30) xml_.refuse(axis, "the axis points nowhere", "Give a vector that is not zero");
    joint.axis = normalized(joint.axis);
    read_limits(node, joint);
    xml_.refuse_misspelt(dynamics, {"damping", "friction"});
    joint.damping = xml_.number_if_any(dynamics, "damping", 0).value_or(0);
    joint.friction = xml_.number_if_any(dynamics, "friction", 0).value_or(0);
    if (!node.child("mimic").empty())
      warnings_["<mimic> is not followed, so these joints move on their own"].push_back(joint.name);
    return joint;
  }

  std::string name_;
  Urdf urdf_;
  XmlFile xml_;
  UrdfMeshes meshes_;
  std::map<std::string, Branch> links_;
  std::map<pugi::xml_node, std::vector<Branch>> children_;
  std::map<std::string, std::vector<std::string>> warnings_;  ///< The names that each warning is about.
};

}  // namespace

Urdf read_urdf(const std::filesystem::path& file, std::string_view named_at, const Packages& packages) {
  return UrdfReader(file, named_at, packages).read();
}

}  // namespace fulgor::dynamics
