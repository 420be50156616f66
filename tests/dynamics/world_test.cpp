// Growth, determinism, snapshots, edits, sleep, and what a world refuses.
#include <cstring>

#include "support/frail.hpp"
#include "support/messages.hpp"
#include "support/worlds.hpp"

namespace fulgor::dynamics {
namespace {

FOR_EVERY_DEVICE(Worlds, WorldTest);
FOR_EVERY_DEVICE(Sleep, WorldTest);

// The whole case is for a GPU. Two cores get a pile of the same depth with a 25th of the floor.
TEST_P(Worlds, APileHasOneDigestHoweverItIsRun) {
  const auto pile = [](const std::shared_ptr<Device>& on, Headroom headroom) {
    World world(on, {.sleep = false}, headroom);
    add_pile_of_cubes(world, on->is_gpu() ? 20 : 4, 25);
    return world;
  };
  World ample = pile(device(), Headroom::ample);
  ample.step(600);
  EXPECT_EQ(ample.usage().replayed_steps, 0);

  World tight = pile(device(), Headroom::none);
  for (int step = 0; step < 299; ++step) tight.step();
  tight.profile_step();
  EXPECT_GT(tight.usage().replayed_steps, 0);
  const std::vector<std::byte> snapshot = tight.snapshot();
  tight.step(300);
  EXPECT_EQ(tight.digest(), ample.digest());

  World resumed = World::restore(threaded_device(), snapshot);
  EXPECT_TRUE(resumed.snapshot() == snapshot);
  resumed.step(300);
  EXPECT_EQ(resumed.steps(), 600);
  EXPECT_TRUE(resumed.snapshot() == ample.snapshot());
}

TEST_P(Worlds, TwoHundredThousandBoxesLandInOneStepAndNoneIsLost) {
  std::vector<std::string> digests;
  for (const Headroom headroom : {Headroom::none, Headroom::ample}) {
    World world = awake({}, headroom);
    add_floor(world, 0.5, 1000);
    const ShapeId cube = world.add_shape(box({1, 1, 1}));
    std::vector<Body> bodies;
    for (int x = -250; x < 250; ++x)
      for (int z = -200; z < 200; ++z)
        bodies.push_back({.shape = cube, .state{.position{1.5 * x, 0.65, 1.5 * z}, .velocity{0, -5, 0}}});
    world.add(bodies);
    const std::vector<StepReport> reports = world.step(3);
    EXPECT_EQ(reports[0].contacts, 0);
    EXPECT_EQ(reports[1].contacts, 200'000);
    EXPECT_EQ(world.usage().replayed_steps > 0, headroom == Headroom::none);
    digests.push_back(world.digest());
  }
  EXPECT_EQ(digests[0], digests[1]);
}

TEST_P(Worlds, TheBroadPhaseFindsEveryOverlapAmongMixedSizes) {
  World world = weightless();
  std::vector<Body> bodies;
  std::vector<double> radii;
  for (int i = 0; i < 1500; ++i) {
    radii.push_back(0.02 / (0.002 + chance(i, 3)));
    const Point place = i % 100 == 1 ? chances(i, 0) * 1e4 : chances(i, 0) * 6;
    bodies.push_back(
        {world.add_shape(sphere(radii.back())), i % 3 == 0 ? Motion::fixed : Motion::dynamic, {to_vector(place)}});
  }
  world.add(bodies);
  world.step();
  std::set<std::pair<u32, u32>> found;
  for (const Contact& contact : world.contacts())
    EXPECT_TRUE(found.emplace(min(contact.a.index, contact.b.index), max(contact.a.index, contact.b.index)).second);
  int overlaps = 0;
  for (u32 i = 0; i < bodies.size(); ++i) {
    for (u32 j = i + 1; j < bodies.size(); ++j) {
      const double gap =
          length(to_point(bodies[i].state.position) - to_point(bodies[j].state.position)) - radii[i] - radii[j];
      if (gap > 0 || (i % 3 == 0 && j % 3 == 0)) continue;
      ++overlaps;
      ASSERT_TRUE(found.contains({i, j})) << i << " " << j;
    }
  }
  EXPECT_GT(overlaps, 5000);
}

TEST_P(Worlds, AFullDeviceSaysSoAndKeepsTheLastState) {
  Frail small(GetParam(), 6'000'000);
  World world(borrowed(small));
  add_floor(world);
  const ShapeId ball = world.add_shape(sphere(0.5));
  const BodyId first = world.add(body_at(ball, {5, 3, 0}));
  world.step(10);
  EXPECT_TRUE(
      mentions(refusal<DeviceError>([&] { world.add(std::vector(100'000, body_at(ball, {}))); }), {"out of memory"}));
  EXPECT_EQ(world.usage().bodies, 2);

  const std::vector<BodyId> heap = world.add(std::vector(1000, body_at(ball, {0, 5, 0})));
  const std::string digest = world.digest();
  EXPECT_TRUE(mentions(refusal<DeviceError>([&] { world.step(5); }), {"out of memory", "after step 10", "one place"}));
  EXPECT_EQ(world.digest(), digest);
  world.remove(heap);
  run_for(world, 2);
  EXPECT_NEAR(world.state(first).position[1], 0.5, 1e-3);
}

TEST_P(Worlds, AStaleIdIsRefusedEvenWhenItsIndexIsUsedAgain) {
  World world = slope(0);
  const ShapeId cube = world.add_shape(box({1, 1, 1}));
  const BodyId old = world.add(body_at(cube, {0, 0.5, 0}));
  world.step(5);
  world.remove(old);
  const BodyId next = world.add(body_at(cube, {0, 7, 0}));
  EXPECT_EQ(next.index, old.index);
  EXPECT_TRUE(world.contains(next) && !world.contains(old) && !world.contains(BodyId{}));
  EXPECT_TRUE(mentions(refusal([&] { world.remove(old); }), {"body 1", "removed"}));
  EXPECT_TRUE(mentions(refusal([&] { world.set_state({9, 0}, {}); }), {"body 9", "never"}));
  EXPECT_TRUE(mentions(refusal([&] { world.remove(std::vector{next, next}); }), {"twice"}));
  run_for(world, 0.5);
  EXPECT_NEAR(world.state(next).velocity[1], -kGravity / 2, 1e-4);
}

TEST_P(Worlds, BodiesComeAndGoAtEveryStepAndSnapshotsFollow) {
  const auto churn = [](World& world, int steps) {
    for (int i = 0; i < steps; ++i) {
      const u64 step = world.steps();
      std::vector<Body> added;
      for (const double x : {-2, 0, 2}) {
        const ShapeId shape{u32(5 + (step + added.size()) % 2)};
        added.push_back(
            body_at(shape, {x, 6 + 2.0 * double(step % 4), 6 * chance(step, 0) - 3}, any_orientation(step)));
      }
      const std::vector<BodyId> all = world.bodies();
      if (all.size() > 50) world.remove(std::vector{all[5 + step % 20], all[30 + step % 20]});
      world.add(added);
      if (i + 1 < steps) world.step();
    }
  };
  World world(device(), {}, Headroom::none);
  add_bin(world, 8);
  world.add_shape(box({0.5, 0.5, 0.5}));
  world.add_compound(std::vector{sphere(0.3), capsule(0.1, 0.8)});
  churn(world, 100);
  World copy = World::restore(device(), world.snapshot());
  for (World* each : {&world, &copy}) churn(*each, 50);
  EXPECT_EQ(copy.bodies(), world.bodies());
  EXPECT_EQ(copy.digest(), world.digest());
  for (const BodyState& state : world.states(world.bodies())) EXPECT_GE(state.position[1], -1);
}

TEST(Snapshots, ThatAreDamagedCutOrFromLaterAreRefused) {
  World world(cpu_device());
  add_pile_of_cubes(world, 2, 2);
  world.step(30);
  const std::vector<std::byte> good = world.snapshot();
  const auto refusal_of = [](std::span<const std::byte> bytes) {
    return refusal([&] { World::restore(cpu_device(), bytes); });
  };
  const auto changed_at = [&](std::size_t at) {
    std::vector<std::byte> bytes = good;
    bytes[at] ^= std::byte{1};
    return refusal_of(bytes);
  };
  EXPECT_TRUE(mentions(changed_at(0), {"not one of fulgor's"}));
  EXPECT_TRUE(mentions(changed_at(12), {"format 3", "later"}));
  EXPECT_TRUE(mentions(changed_at(good.size() / 2), {"damaged"}));
  for (const std::size_t size : {std::size_t(0), good.size() - 1})
    EXPECT_TRUE(mentions(refusal_of(std::span(good).first(size)), {"cut short"}));
}

struct Tower {
  explicit Tower(const std::shared_ptr<Device>& device, Motion motion = Motion::dynamic) : world(device) {
    add_floor(world);
    const ShapeId cube = world.add_shape(box({1, 1, 1}));
    support = world.add({.shape = cube, .motion = motion, .state{{0, 0.5, 0}}, .mass = 1, .friction = 0});
    world.add(body_at(cube, {0, 1.5, 0}));
    top = world.add(body_at(cube, {0, 2.5, 0}));
    apart = world.add(body_at(cube, {-5, 0.5, 0}));
    run_for(world, 2);
  }

  World world;
  BodyId support, top, apart;
};

TEST_P(Sleep, BodiesAtRestStopExactly) {
  Tower tower(device());
  EXPECT_EQ(tower.world.totals().asleep, 4);
  const std::string digest = tower.world.digest();
  run_for(tower.world, 1);
  EXPECT_EQ(tower.world.digest(), digest);
  tower.world.set_gravity({0, 1, 0});
  run_for(tower.world, 1);
  EXPECT_NEAR(tower.world.state(tower.apart).velocity[1], 1, 0.02);
}

TEST_P(Sleep, BoxesFallWhenTheirSupportIsRemovedMovedOrDrawnAway) {
  for (const Motion motion : {Motion::dynamic, Motion::kinematic, Motion::fixed}) {
    for (const std::string_view how : {"removed", "moved", "drawn"}) {
      if (how == "drawn" && motion == Motion::fixed) continue;
      Tower tower(device(), motion);
      World& world = tower.world;
      ASSERT_TRUE(world.state(tower.top).is_asleep);
      BodyState state = world.state(tower.support);
      (how == "moved" ? state.position : state.velocity)[0] = 120;
      if (how == "removed")
        world.remove(tower.support);
      else
        world.set_state(tower.support, state);
      run_for(world, 1);
      EXPECT_NEAR(world.state(tower.top).position[1], 1.5, 0.02) << how << int(motion);
      EXPECT_TRUE(world.state(tower.apart).is_asleep) << how << int(motion);
    }
  }
}

TEST_P(Sleep, ABlowWakesAWholeIslandInTheSameStep) {
  Tower tower(device());
  add_dynamic(tower.world, sphere(0.2), {.state{.position{0.75, 0.5, 0}, .velocity{-10, 0, 0}}});
  tower.world.step();
  EXPECT_FALSE(tower.world.state(tower.top).is_asleep);
  EXPECT_LT(tower.world.state(tower.support).velocity[0], -5);
  EXPECT_EQ(tower.world.totals().asleep, 1);
}

TEST(WorldRefusals, BadBodiesAreRefusedWithTheReasonAndChangeNothing) {
  World world(cpu_device());
  const Body good{.shape = world.add_shape(sphere(1))};
  const auto refused = [&](auto spoil) {
    std::vector bodies(2, good);
    spoil(bodies[1]);
    return refusal([&] { world.add(bodies); });
  };
  EXPECT_TRUE(mentions(refused([](Body& b) { b.state.orientation = {}; }), {"entry 1", "quaternion of zero length"}));
  EXPECT_TRUE(mentions(refused([](Body& b) { b.state.position[1] = NAN; }), {"position", "nan"}));
  EXPECT_TRUE(mentions(refused([](Body& b) { b.state.orientation[0] = NAN; }), {"orientation", "nan"}));
  EXPECT_TRUE(mentions(refused([](Body& b) { b.state.spin[0] = INFINITY; }), {"spin", "inf"}));
  EXPECT_TRUE(mentions(refused([](Body& b) { b.mass = -2; }), {"mass", "-2"}));
  EXPECT_TRUE(mentions(refused([](Body& b) { b.density = 1e20; }), {"density", "mass"}));
  EXPECT_TRUE(mentions(refused([](Body& b) { b.restitution = 1.5; }), {"restitution", "1.5"}));
  EXPECT_TRUE(mentions(refused([](Body& b) { b.shape = {7}; }), {"no shape"}));
  EXPECT_TRUE(
      mentions(refused([](Body& b) { b.motion = Motion::fixed, b.state.spin[0] = 1; }), {"static", "kinematic"}));
  EXPECT_EQ(world.usage().bodies, 0);
  EXPECT_TRUE(mentions(refusal([] { World(cpu_device(), {.substeps = 0}); }), {"substeps"}));
}

TEST(WorldWarnings, OfDampingThatDoesNothingAndOfAnInertiaThatNoBodyHas) {
  World world(cpu_device());
  const ShapeId ball = world.add_shape(sphere(1));
  world.add({.shape = ball, .damping = 1});
  world.add({.shape = ball, .mass = 1, .inertia = Inertia{.tensor{0.333, 0.333, 0.667}}});  // A plate, rounded.
  EXPECT_TRUE(world.warnings().empty());
  // The diagonal of this tensor passes, but its principal moments are 0.1, 1 and 1.9.
  const std::vector<Body> doubtful{{.shape = ball, .motion = Motion::kinematic, .spin_damping = 1},
                                   {.shape = ball, .mass = 1, .inertia = Inertia{.tensor{1, 1, 1, 0.9}}}};
  world.add(doubtful);
  world.add(doubtful);
  ASSERT_EQ(world.warnings().size(), 2U);
  EXPECT_TRUE(mentions(world.warnings()[0], {"kinematic", "spin_damping"}));
  EXPECT_TRUE(mentions(world.warnings()[1], {"0.1, 1 and 1.9", "sum of the other two"}));
  EXPECT_EQ(world.usage().bodies, 6);
}

TEST(WorldRefusals, AFlatHullAndADynamicConcaveMeshAreRefused) {
  World world(cpu_device());
  EXPECT_TRUE(
      mentions(refusal([&] { world.add_shape(hull({{0, 0, 0}, {1, 1, 0}, {0, 1, 1}, {1, 2, 1}})); }), {"flat"}));
  EXPECT_TRUE(mentions(refusal([&] { world.add_shape(hull({})); }), {"flat"}));
  EXPECT_TRUE(mentions(refusal([&] { world.add_shape(sphere(-1)); }), {"radius", "-1"}));
  const auto add_bipyramid = [&](double lower_tip, Motion motion) {
    const Mesh mesh{.vertices{{1, 0, 0}, {0, 1, 0}, {-1, -1, 0}, {0, 0, 1}, {0, 0, lower_tip}},
                    .triangles{{0, 1, 3}, {1, 2, 3}, {2, 0, 3}, {1, 0, 4}, {2, 1, 4}, {0, 2, 4}}};
    return world.add(
        {world.add_shape({.kind = PartKind::mesh, .mesh = std::make_shared<Mesh>(mesh)}), motion, {{0, 1, 0}}});
  };
  EXPECT_TRUE(mentions(refusal([&] { add_bipyramid(0.5, Motion::dynamic); }), {"concave mesh", "hull"}));
  add_bipyramid(0.5, Motion::kinematic);
  add_bipyramid(-1, Motion::dynamic);
  EXPECT_NEAR(world.totals().potential_energy, 1000 * kGravity, 0.01);
}

}  // namespace
}  // namespace fulgor::dynamics
