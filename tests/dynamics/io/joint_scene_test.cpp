// The joints of a scene file do what their keys say, in the units that the manual gives.
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/format.hpp"
#include "dynamics/io/results/report.hpp"
#include "fulgor/dynamics.hpp"
#include "support/files.hpp"

namespace fulgor::dynamics {
namespace {

class JointScenes : public testing::Test {
 protected:
  /// A ball of 2 kg, with a radius of 0.5 m, at x = 1 m. The keys of its joint to the world start at line 12.
  Scene read(const std::string& keys, const std::vector<std::string>& overrides = {}, double metre = 1) const {
    return load_scene(folder_.write("scene.toml", formatted("units = '{}'\nworld = {{ duration = 2, sleep = false }}\n"
                                                            "[[body]]\nname = 'bob'\nshape = 'sphere'\nradius = {}\n"
                                                            "mass = 2\nposition = [{}, 0, 0]\n[[joint]]\nname = 'j'\n"
                                                            "bodies = ['world', 'bob']\n{}\n",
                                                            metre == 1 ? "m" : "mm", 0.5 * metre, metre, keys)),
                      overrides);
  }
  Result run(const std::string& keys, const std::vector<std::string>& overrides = {}, double metre = 1) const {
    return simulate(read(keys, overrides, metre), {.device = "cpu"});
  }
  static std::string hinge(const std::string& keys) {
    return "type = 'hinge'\nanchor = [0, 0, 0]\naxis = [0, 0, 1]\n" + keys;
  }

  Scratch folder_;
};

// Joints and limits are slightly soft, which the tolerances of a part in a few hundred allow for.
TEST_F(JointScenes, ALimitIsInDegreesAndForcesAreInNewtonsInAnyUnits) {
  for (const double metre : {1, 1000}) {
    const Result result = run(hinge("limits = [-20, 50]\nstart = 10"), {}, metre);
    const NamedJoint& joint = result.joints.at("j");
    EXPECT_NEAR(joint.coordinate, -20, 0.2);
    EXPECT_NEAR(result.bodies.at("bob").position[1], -0.5 * metre, 0.005 * metre);
    EXPECT_NEAR(joint.force[1], 2 * 9.81, 0.05);
    EXPECT_NEAR(joint.torque[2], 2 * 9.81 * std::sqrt(0.75), 0.05);
  }
}

TEST_F(JointScenes, MotorsAndSpringsHaveTheirUnits) {
  const std::string slider = "type = 'slider'\naxis = [0, 1, 0]\n";
  for (const double metre : {1, 1000}) {
    const auto after = [&](const std::string& keys) { return run(keys, {}, metre); };
    const Result turned = after(hinge("motor = { speed = 4, most_force = 1e5 }"));
    EXPECT_NEAR(turned.bodies.at("bob").spin[2], 4, 0.01);
    EXPECT_NEAR(turned.joints.at("j").coordinate, 8 * 180 / std::numbers::pi, 1);
    const Result lifted = after(slider + formatted("motor = {{ speed = {}, most_force = 1e4 }}", 0.25 * metre));
    EXPECT_NEAR(lifted.joints.at("j").coordinate, 0.5 * metre, 0.002 * metre);
    const Result hung = after(slider + formatted("spring = {{ stiffness = 200, damping = 40, rest = {} }}", metre));
    EXPECT_NEAR(hung.joints.at("j").coordinate, (1 - 2 * 9.81 / 200) * metre, 0.001 * metre);
  }
}

TEST_F(JointScenes, AConeAndARopeStopABody) {
  const Result coned = run("type = 'ball'\nanchor = [0, 0, 0]\naxis = [1, 0, 0]\ncone = 30");
  EXPECT_NEAR(coned.bodies.at("bob").position[1], -0.5, 0.005);
  const std::string rope = "type = 'distance'\nanchor = [1000, 500, 0]\nother_anchor = [1000, 0, 0]\n";
  const Result hung = run(rope + "limits = [0, 800]", {}, 1000);
  EXPECT_NEAR(hung.joints.at("j").coordinate, 800, 1);
  EXPECT_NEAR(hung.bodies.at("bob").position[1], -300, 1);
  EXPECT_TRUE(any_mentions(run(rope + "limits = [0, 400]", {}, 1000).warnings, {":15", "starts at 500"}));
}

TEST_F(JointScenes, AJointBreaksUnderMoreThanItsStrengthAndTheSummariesSaySo) {
  const Result held = run("type = 'fixed'\nbreak_force = 40");
  EXPECT_TRUE(mentions(summary_text(held), {"fixed joint; force [", "19.6", "broken: 0"}));
  const Result broken = run("type = 'fixed'\nbreak_force = 40", {"joint.j.break_force=15"});
  EXPECT_LT(broken.bodies.at("bob").position[1], -15);
  EXPECT_TRUE(mentions(summary_text(broken), {"fixed joint; broken", "broken: 1"}));
  const auto summary = nlohmann::json::parse(summary_json(broken));
  EXPECT_EQ(summary["joints"]["j"]["broken"], true);
  EXPECT_EQ(summary["counts"]["joints"], 1);
  EXPECT_TRUE(run("type = 'fixed'\nanchor = [0, 0, 0]\nbreak_torque = 15").joints.at("j").is_broken);
}

TEST_F(JointScenes, ABodyTakesTheInertiaThatItIsGiven) {
  const Result result =
      run(hinge("motor = { speed = 1e3, most_force = 3 }"),
          {"world.gravity=[0,0,0]", "body.bob.inertia=[4,4,5.5,0,0,0]", "body.bob.centre_of_mass=[-500,0,0]"}, 1000);
  EXPECT_NEAR(result.bodies.at("bob").spin[2], 3 * 2 / (5.5 + 2 * 0.25), 0.002);
}

TEST_F(JointScenes, ResumingChangesNothing) {
  Scene scene =
      read(hinge("start = 5\nlimits = [-170, 90]\nspring = { stiffness = 3, rest = 20 }\n"
                 "motor = { speed = 1, most_force = 0.5 }\nbreak_force = 1e4"));
  const Result whole = simulate(scene, {.device = "cpu"});
  scene.world.duration = 0.5;
  simulate_into(folder_ / "out", scene, {.device = "cpu"});
  const Result resumed = resume(folder_ / "out", {.device = "cpu"}, 2);
  EXPECT_EQ(resumed.digest, whole.digest);
  EXPECT_EQ(resumed.joints.at("j").coordinate, whole.joints.at("j").coordinate);
  EXPECT_EQ(resumed.joints.at("j").force, whole.joints.at("j").force);
}

TEST_F(JointScenes, BodiesOfOneGroupPassThroughOneAnotherAndNoOthers) {
  constexpr int kGroups = 40;  // More than there are layers.
  std::string text = "world = { duration = 0.01, rate = 100 }\n";
  const std::string ball = "[[body]]\nshape = 'sphere'\nradius = 1\n";
  for (int i = 0; i < 2 * kGroups; ++i)
    text += formatted("{}collision_group = 'g{}'\nposition = [{}, 0, 0]\n", ball, i / 2, 0.01 * i);
  text +=
      ball + "layers = 'debris'\ncollides_with = 'default'\n" + ball + "layers = 'ghost'\ncollides_with = 'ghost'\n";
  const Result result = simulate(load_scene(folder_.write("groups.toml", text)), {.device = "cpu"});
  EXPECT_EQ(result.last_step.contacts, 2 * kGroups * (kGroups - 1) + 2 * kGroups);
}

TEST_F(JointScenes, AMistakeIsRefusedAtItsLine) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"type = 'hindge'", ":12", "Did you mean \"hinge\""},
      {"type = 'hinge'\nanchor = [0, 0, 0]", ":9", "has no axis"},
      {"type = 'ball'", ":9", "has no anchor"},
      {"type = 'distance'\nanchor = [0, 0, 0]", ":9", "has no other_anchor"},
      {"type = 'fixed'\nlimits = [0, 1]", ":13", "not a key of a fixed joint"},
      {"type = 'slider'\naxis = [0, 0, 0]", ":13", "points nowhere"},
      {"type = 'ball'\nanchor = [0, 0, 0]\naxis = [1, 0, 0]\ncone = 200", ":15", "cone is 200"},
      {hinge("cone = 20"), ":15", "not a key of a hinge joint"},
      {hinge("limits = [30, -30]"), ":15", "[30, -30]"},
      {hinge("motor = { speed = 1 }"), ":15", "has no most_force"},
      {hinge("spring = { rest = 1 }"), ":15", "no stiffness"},
      {hinge("break_force = nan"), ":15", "break_force is nan"},
      {hinge("[[joint]]\nname = 'j'\ntype = 'fixed'\nbodies = ['bob', 'world']"), ":16", "a name of its own"},
      {hinge("[[joint]]\ntype = 'fixed'\nbodies = ['bop', 'world']"), ":17", "Did you mean \"bob\""},
      {hinge("[[joint]]\ntype = 'fixed'\nbodies = ['bob', 'bob']"), ":17", "same body"},
      {hinge("[[joint]]\ntype = 'fixed'\nbodies = ['world', 'world']"), ":17", "is dynamic"},
      {hinge("[[joint]]\ntype = 'fixed'\nbodies = 'bob'"), ":17", "Give 2"}};
  for (const auto& [keys, line, words] : mistakes)
    EXPECT_TRUE(mentions(refusal([&] { run(keys); }), {"scene.toml" + line, words})) << keys;
}

}  // namespace
}  // namespace fulgor::dynamics
