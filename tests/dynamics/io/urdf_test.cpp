// What a URDF file becomes, what is refused, and that real robots come to rest in one piece.
#include <cmath>
#include <numbers>

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "dynamics/io/urdf_file.hpp"
#include "fulgor/dynamics.hpp"
#include "support/devices.hpp"
#include "support/files.hpp"

namespace fulgor::dynamics {
namespace {

class UrdfModels : public testing::Test {
 protected:
  static constexpr std::string_view kCube = "<collision><geometry><box size='0.2 0.2 0.2'/></geometry></collision>";

  /// The elements of `robot` start at line 2.
  Scene read(const std::string& robot, const std::string& keys = "", const std::vector<std::string>& set = {}) const {
    folder_.write("robot.urdf", "<robot name='any'>\n" + robot + "</robot>\n");
    return load_scene(folder_.write("scene.toml",
                                    "world = { duration = 2, gravity = [0, 0, -10], sleep = false }\n"
                                    "[[model]]\nname = 'r'\nfile = 'robot.urdf'\n" +
                                        keys),
                      set);
  }
  static Result run(const Scene& scene) { return simulate(scene, {.device = "cpu"}); }
  static std::string link(std::string_view name, std::string_view inside = "") {
    return formatted("<link name='{}'>{}</link>\n", name, inside);
  }
  static std::string weight(double mass, std::string_view origin = "") {
    return formatted("<inertial><origin {}/><mass value='{}'/><inertia ixx='0.2' iyy='0.3' izz='0.4'/></inertial>",
                     origin, mass);
  }
  static std::string joint(std::string_view type, std::string_view parent, std::string_view child,
                           std::string_view inside = "") {
    return formatted("<joint name='to_{2}' type='{0}'><parent link='{1}'/><child link='{2}'/>{3}</joint>\n", type,
                     parent, child, inside);
  }
  /// 2 kg at 1 m along x, which falls towards positive angles.
  static std::string arm(std::string_view inside) {
    return link("world") + link("arm", weight(2, "xyz='1 0 0'")) +
           joint("revolute", "world", "arm", formatted("<axis xyz='0 1 0'/>{}", inside));
  }
  static std::string mesh_link(std::string_view attributes) {
    return link("a", formatted("<collision><geometry><mesh {}/></geometry></collision>", attributes));
  }

  Scratch folder_;
};

TEST_F(UrdfModels, FixedLinksMakeOneBodyByTheParallelAxisTheorem) {
  const std::string robot = link("a", weight(1) + std::string(kCube)) + link("frame") +
                            link("b", weight(3, "rpy='0 0 1.5707963267948966'")) +
                            joint("fixed", "a", "frame", "<origin xyz='4 0 0' rpy='1.5707963267948966 0 0'/>") +
                            joint("fixed", "frame", "b", "<origin xyz='0 0 -4'/>");
  const Scene scene = read(robot, "[[joint]]\ntype = 'fixed'\nbodies = ['world', 'r/b']", {"units=cm"});
  ASSERT_EQ(scene.bodies.size(), 1);
  const SceneBody& body = scene.bodies[0];
  EXPECT_EQ(body.mass, 4);
  EXPECT_EQ(body.parts.at(0).size, (std::vector<double>{20, 20, 20}));
  EXPECT_EQ(scene.joints.at(0).bodies[1], "r/a");
  // b is at (4, 4, 0), with its x along z and its y along x. The reduced mass is 3/4.
  const std::array<double, 6> inertia{0.2 + 0.3 + 12, 0.3 + 0.4 + 12, 0.4 + 0.2 + 24, -12, 0, 0};
  for (std::size_t i = 0; i < 6; ++i)
    EXPECT_NEAR(body.inertia.value_or(std::array<double, 6>{}).at(i), inertia.at(i), 1e-12);
  EXPECT_NEAR(body.centre_of_mass.value_or(Vector{})[1], 300, 1e-10);

  const Scene apart = read(robot, "merge_fixed = false");
  EXPECT_EQ(apart.bodies.size(), 2);
  EXPECT_EQ(apart.joints.at(0).type, JointKind::fixed);
}

// The tolerances allow for the softness of joints, and for the length of a substep.
TEST_F(UrdfModels, LimitsFrictionAndDampingAct) {
  const auto angle = [&](const std::string& inside, const std::string& keys = "") {
    return run(read(arm(inside), keys)).joints.at("r/to_arm").coordinate * std::numbers::pi / 180;
  };
  EXPECT_NEAR(angle("<limit lower='-1' upper='0.5'/>"), 0.5, 0.004);
  EXPECT_NEAR(angle("<limit lower='0.2' upper='0.5'/>"), 0.5, 0.004);
  EXPECT_NEAR(angle("<dynamics friction='21'/>"), 0, 0.004);
  EXPECT_GT(angle("<dynamics friction='18'/>"), 0.3);
  EXPECT_NEAR(angle("<dynamics damping='400'/>"), 20.0 * 2 / 400, 0.002);
  EXPECT_NEAR(angle("<limit effort='25'/>", "hold = true\njoints.to_arm.start = 30"), std::numbers::pi / 6, 0.004);
  EXPECT_NEAR(angle("", "spring = { stiffness = 2000, damping = 150 }"), 20.0 / 2000, 0.0005);
  EXPECT_NEAR(angle("", "joints.to_arm.motor = { speed = -0.5, most_force = 1e3 }"), -1, 0.004);
}

TEST_F(UrdfModels, AModelIsPosedPlacedAndThrownAsAWhole) {
  const Scene scene = read(link("a", weight(1)) + link("b", weight(1)) + link("c", weight(1)) +
                               joint("continuous", "a", "b", "<origin xyz='1 0 0'/><axis xyz='0 0 2'/>") +
                               joint("prismatic", "b", "c", "<limit lower='0.5' upper='1'/><mimic joint='to_b'/>"),
                           "position = [0, 0, 5]\nrotation = [0, 0, 90]\nspin = [0, 0, 2]\njoints.to_b.start = 90");
  const BodyState& tip = scene.bodies.at(2).state;
  EXPECT_LT(length(to_point(tip.position) - Point{-0.5, 1, 5}), 1e-12);
  EXPECT_LT(length(to_point(tip.velocity) - Point{-2, -1, 0}), 1e-12);
  EXPECT_EQ(scene.joints.at(1).start, 0.5);
  EXPECT_TRUE(any_mentions(scene.notes, {"<mimic>", "to_c"}));
  EXPECT_TRUE(any_mentions(scene.notes, {"start at the nearer", "to_c"}));
}

TEST_F(UrdfModels, WhatALinkLacksIsMadeUpWithANote) {
  const Scene scene = read(link("world") + link("gimbal") + link("cube", kCube) + link("tool") +
                               link("point", "<inertial><mass value='1'/></inertial>") +
                               joint("continuous", "world", "gimbal") + joint("continuous", "gimbal", "cube") +
                               joint("continuous", "cube", "tool") + joint("floating", "world", "point"),
                           "density = 500\n[record]\nnames = ['r']");
  const Result result = run(scene);
  EXPECT_EQ(result.record.bodies.size(), 3);
  EXPECT_EQ(result.joint_count, 2);
  EXPECT_NEAR(scene.bodies.at(result.bodies.at("r/cube").index).mass.value_or(0), 4, 1e-12);
  EXPECT_NEAR(result.bodies.at("r/cube").position[2], 0, 0.01);
  EXPECT_NEAR(result.bodies.at("r/point").velocity[2], -20, 1e-3);
  for (const auto& [doubt, name] :
       {std::pair{"500 kg/m3", "cube"}, {"5 %", "gimbal"}, {"left out", "tool"}, {"no inertia", "point"}})
    EXPECT_TRUE(any_mentions(result.notes, {doubt, name}));
}

TEST_F(UrdfModels, MeshesAreFoundScaledAndWeighed) {
  std::filesystem::create_directories(folder_ / "checkout");
  folder_.write("checkout/corner.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  const auto mass = [&](const std::string& attributes, const std::string& keys = "") {
    return read(mesh_link(attributes), "density = 6\n" + keys).bodies.at(0).mass.value_or(0);
  };
  EXPECT_NEAR(mass("filename='checkout/corner.obj' scale='2 -3 4'"), 24, 1e-12);
  EXPECT_NEAR(mass("filename='package://checkout/corner.obj'"), 1, 1e-12);
  EXPECT_TRUE(mentions(refusal([&] { mass("filename='package://parts/corner.obj'"); }),
                       {"robot.urdf:2", "packages = { parts ="}));
  EXPECT_NEAR(mass("filename='package://parts/corner.obj'", "packages.parts = 'checkout'"), 1, 1e-12);
  folder_.write("package.xml", "<package><name>parts</name></package>");
  EXPECT_NEAR(mass("filename='package://parts/checkout/corner.obj'"), 1, 1e-12);
}

TEST_F(UrdfModels, ColladaNodesAndUnitsPlaceTheVertices) {
  const std::string collada = R"(<COLLADA><asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
    <geometry id="g"><mesh><source id="s"><float_array id="f">0 0 0 1 0 0 0 1 0 0 0 1</float_array>
    <technique_common><accessor source="#f" count="4" stride="3"/></technique_common></source>
    <vertices><input semantic="POSITION" source="#s"/></vertices></mesh></geometry>
    <node id="n"><matrix>4 0 0 1 0 2 0 0 0 0 2 0 0 0 0 1</matrix><instance_geometry url="#g"/></node>
    <visual_scene id="v"><node><translate>0 0 6</translate><rotate>0 0 1 90</rotate><instance_node url="#n"/></node>
    </visual_scene><scene><instance_visual_scene url="#v"/></scene></COLLADA>)";
  folder_.write("corner.dae", collada);
  const SceneBody body = read(mesh_link("filename='corner.dae'"), "density = 6").bodies.at(0);
  EXPECT_NEAR(body.mass.value_or(0), 2, 1e-12);
  EXPECT_LT(length(to_point(body.centre_of_mass.value_or(Vector{})) - Point{-0.25, 1, 3.25}), 1e-12);
  folder_.write("corner.dae", replaced(collada, "<instance_geometry url=\"#g\"/>", "<instance_node url=\"#n\"/>"));
  EXPECT_TRUE(mentions(refusal([&] { read(mesh_link("filename='corner.dae'")); }), {"corner.dae:5", "holds itself"}));
}

TEST_F(UrdfModels, AMistakeIsRefusedAtItsLine) {
  const std::string two = link("a", kCube) + link("b", kCube);
  const std::vector<std::array<std::string, 3>> mistakes{
      {"<link name='a'>\n", ":3", "not XML"},
      {two, ":3", "2 links have no parent"},
      {link("a") + link("a"), ":3", "a second link"},
      {two + joint("fixed", "a", "bb"), ":4", "no link is named \"bb\""},
      {two + joint("fixed", "a", "b") + joint("fixed", "b", "a"), ":5", "loop"},
      {two + joint("planar", "a", "b"), ":4", "two prismatic joints"},
      {two + joint("revolute", "a", "b", "<axis xyz='0 0 0'/>"), ":4", "points nowhere"},
      {two + joint("revolute", "a", "b", "<limit lower='1' upper='-1'/>"), ":4", "lower is 1"},
      {two + joint("fixed", "a", "b", "<origin xyz='0,5 0 0'/>"), ":4", "decimal points"},
      {two + joint("fixed", "a", "b", "<origin XYZ='1 0 0'/>"), ":4", "\"xyz\""},
      {two + joint("fixed", "a", "b", "<origin xyz='1 0'/>"), ":4", "has 2 numbers"},
      {two + joint("fixed", "a", "b", "<origin xyz='${w} 0 0'/>"), ":4", "xacro"},
      {"<xacro:leg/>", ":2", "xacro"},
      {link("a", "<colision/>"), ":2", "Did you mean \"collision\""},
      {link("a", weight(-1)), ":2", "is -1"},
      {link("a", replaced(weight(1), "ixx", "ixy='1' ixx")), ":2", "principal moment"},
      {link("a", replaced(std::string(kCube), "0.2 0.2'", "0 0.2'")), ":2", "size is 0"},
      {mesh_link("filename='absent.stl'"), ":2", "cannot read"}};
  for (const auto& [robot, line, words] : mistakes)
    EXPECT_TRUE(mentions(refusal([&] { run(read(robot)); }), {"robot.urdf" + line, words})) << robot;
  EXPECT_TRUE(mentions(refusal([&] { read(arm(""), "joints.to_amr.start = 1"); }), {"scene.toml:5", "\"to_arm\""}));
}

TEST_F(UrdfModels, TheLongestChainAndDeepNestingAreQuick) {
  std::string chain = link("0", weight(1)), opened, closed;
  for (std::size_t i = 1; i < kMaxLinks; ++i)
    chain += link(std::to_string(i), weight(1)) + joint("continuous", std::to_string(i - 1), std::to_string(i));
  for (int i = 0; i < 200'000; ++i) opened += "<x>", closed += "</x>";
  const Stopwatch watch;
  EXPECT_EQ(read(chain + opened + closed).bodies.size(), kMaxLinks);
  EXPECT_TRUE(mentions(refusal([&] { read(chain + link("more")); }), {"Keep to 10000"}));
  EXPECT_LT(watch.seconds(), 30);
}

struct PublishedRobot {
  std::string file;
  std::size_t links, bodies, parts;
  std::array<std::ptrdiff_t, 4> joints;  ///< In the order of UrdfJointType.
  double mass, height;
};

std::vector<PublishedRobot> published_robots() {
  return {{"athlete_t12/urdf/T12.URDF", 37, 37, 37, {36, 0, 0, 0}, 703.5518, 3},
          {"urdf_tutorial/urdf/07-physics.urdf", 16, 9, 16, {2, 5, 1, 7}, 57.25, 0.7},
          {"quadruped/quadruped.urdf", 13, 13, 13, {12, 0, 0, 0}, 30.702, 0.7}};
}

Scene dropped(const PublishedRobot& robot, double duration) {
  Scene scene{.world{.duration = duration}};
  scene.bodies = {{.parts{box({100, 1, 100})}, .motion = Motion::fixed, .state{.position{0, -0.5, 0}}}};
  add_model(scene, {.name = "robot",
                    .file = data_file("dynamics/" + robot.file),
                    .state{{0, robot.height, 0}, orientation_of({-90, 0, 0})}});
  return scene;
}

/// How far apart the two ends of a joint are, other than along a slider.
double gap_in(const SceneJoint& joint, const Scene& scene, const Result& result) {
  const auto now = [&](std::size_t side, Point point) {
    const NamedBody& body = result.bodies.at(joint.bodies[side]);
    const BodyState& start = scene.bodies[body.index].state;
    const Rotation<double> turn = to_rotation(body.orientation) * to_rotation(start.orientation).inverse();
    return to_point(body.position) + turn(point - to_point(start.position));
  };
  const Point anchor = to_point(joint.anchor.value_or(Vector{})), gap = now(1, anchor) - now(0, anchor);
  if (joint.type != JointKind::slider) return length(gap);
  return length(cross(gap, now(0, anchor + to_point(joint.axis.value_or(Vector{}))) - now(0, anchor)));
}

FOR_EVERY_DEVICE(PublishedRobots, testing::TestWithParam<std::string>);

TEST_P(PublishedRobots, HaveTheirCountsAndMasses) {
  SKIP_WITHOUT_DATA();
  for (const PublishedRobot& robot : published_robots()) {
    SCOPED_TRACE(robot.file);
    const Urdf urdf = read_urdf(data_file("dynamics/" + robot.file), "");
    EXPECT_EQ(urdf.links.size(), robot.links);
    for (std::size_t type = 0; type < robot.joints.size(); ++type)
      EXPECT_EQ(std::ranges::count(urdf.joints, UrdfJointType(type), &UrdfJoint::type), robot.joints.at(type));
    Scene scene = dropped(robot, 0);
    std::size_t parts = 0;
    for (SceneBody& body : std::span(scene.bodies).subspan(1))
      parts += body.parts.size(), body.state.velocity = {1, 0, 0};
    EXPECT_EQ(parts, robot.parts);
    const Result result = simulate(scene, {.device = GetParam()});
    EXPECT_EQ(result.counts.dynamic, robot.bodies);
    EXPECT_EQ(result.joint_count, robot.bodies - 1);
    EXPECT_NEAR(result.at_end.momentum[0], robot.mass, 1e-6 * robot.mass);  // Masses are floats on the device.
  }
}

TEST_P(PublishedRobots, FallAndComeToRestInOnePiece) {
  SKIP_WITHOUT_DATA();
  for (const PublishedRobot& robot : published_robots()) {
    SCOPED_TRACE(robot.file);
    const Scene scene = dropped(robot, 20);
    const Result result = simulate(scene, {.device = GetParam()});
    const double fall = result.at_start.potential_energy - result.at_end.potential_energy;
    EXPECT_GT(fall, 0.1 * 9.81 * robot.mass);
    EXPECT_GT(result.at_end.potential_energy, 0);
    EXPECT_LT(result.at_end.kinetic_energy, 1e-4 * fall);
    for (const SceneJoint& joint : scene.joints) EXPECT_LT(gap_in(joint, scene, result), 0.002) << joint.name;
  }
}

TEST_P(PublishedRobots, ResumeWithNoFileButTheirFolder) {
  SKIP_WITHOUT_DATA();
  const Scratch folder;
  const PublishedRobot robot = published_robots()[1];
  simulate_into(folder.path(), dropped(robot, 0.5), {.device = GetParam()});
  const Result resumed = resume(folder.path(), {.device = GetParam()}, 1);
  const Result whole = simulate(dropped(robot, 1), {.device = GetParam()});
  EXPECT_EQ(resumed.digest, whole.digest);
  EXPECT_EQ(resumed.joints.at("robot/head_swivel").coordinate, whole.joints.at("robot/head_swivel").coordinate);
}

}  // namespace
}  // namespace fulgor::dynamics
