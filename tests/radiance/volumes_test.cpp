// Grey gas in shapes, soups, cells and shells, against closed forms.
#include <random>

#include "core/format.hpp"
#include "fulgor/radiance.hpp"
#include "support/bumpy_ball.hpp"
#include "support/gas.hpp"
#include "support/plume.hpp"

namespace fulgor::radiance {
namespace {

FOR_EVERY_DEVICE(Volumes, OnGasDevice);

Scene grey_scene(std::vector<Volume> volumes, std::vector<SightLine> rays) {
  return {.spectrum{.points{2300}},
          .volumes = std::move(volumes),
          .sensors{{.name = "probe", .type = SensorKind::rays, .rays = std::make_shared<RayList>(std::move(rays))}}};
}

void expect_rays(const Reading& found, const std::vector<double>& expected, double tolerance) {
  ASSERT_EQ(found.rays.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i)
    EXPECT_TRUE(is_near(found.rays[i], expected[i], tolerance)) << "ray " << i;
}

/// From z = `low` to `high`, and `half` to each side.
void add_box(Soup& soup, double half, double low, double high, int outside, int inside) {
  const auto first = std::uint32_t(soup.vertices.size());
  for (int i = 0; i < 8; ++i)
    soup.vertices.push_back({(i & 1) != 0 ? half : -half, (i & 2) != 0 ? half : -half, (i & 4) != 0 ? high : low});
  for (const auto& [a, b, c, d] :
       {std::array{0U, 2U, 3U, 1U}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}})
    soup.triangles.insert(soup.triangles.end(), {{first + a, first + b, first + c}, {first + a, first + c, first + d}});
  soup.front.resize(soup.triangles.size(), outside);
  soup.back.resize(soup.triangles.size(), inside);
}

Soup nested_boxes() {
  Soup soup;
  add_box(soup, 1, 0, 3, 0, 7);
  add_box(soup, 0.5, 0.5, 1.5, 7, 20);
  return soup;
}

/// Through the boxes' diagonal edges and beside them, from the high side and from the low.
const std::vector<SightLine> kThroughBoxes{
    {{0, 0, 5}, {0, 0, -1}}, {{0, 0, -1}}, {{0.25, 0.25, 3}, {0, 0, -2}}, {{0.3, -0.1, 0}}};

void expect_nested_boxes(const SensorResult& seen, double tolerance) {
  expect_rays(seen.radiance, {7.6421602, 12.238821, 7.6421602, 12.238821}, tolerance);
  expect_rays(seen.transmittance, std::vector(4, 0.049787068), tolerance);
}

Volume grey_box(Vector size, Vector position, double kelvin, double absorption) {
  return {.shape = Shape{.kind = ShapeKind::box, .size{size.begin(), size.end()}},
          .position = position,
          .temperature = kelvin,
          .absorption = absorption};
}

Volume grey_mesh(const Soup& soup, double kelvin, double absorption) {
  return {.shape = Shape{.kind = ShapeKind::mesh,
                         .mesh = std::make_shared<Mesh>(Mesh{.vertices = soup.vertices, .triangles = soup.triangles})},
          .temperature = kelvin,
          .absorption = absorption};
}

TEST_P(Volumes, TheLaterVolumeWins) {
  const Volume outer = grey_box({2, 2, 3}, {0, 0, 1.5}, 600, 0.5);
  const Volume inner = grey_box({1, 1, 1}, {0, 0, 1}, 1500, 2);
  in_both_precisions(grey_scene({outer, inner}, kThroughBoxes), 1e-6, expect_nested_boxes);
  expect_rays(probe(grey_scene({inner, outer}, kThroughBoxes)).radiance,
              std::vector(4, black_body(2300, 600) * -std::expm1(-1.5)), 1e-5);
  std::array<Soup, 2> boxes;
  add_box(boxes[0], 1, 0, 3, 0, 1);
  add_box(boxes[1], 0.5, 1.5, 0.5, 0, 1);  // Inside out.
  in_both_precisions(grey_scene({grey_mesh(boxes[0], 600, 0.5), grey_mesh(boxes[1], 1500, 2)}, kThroughBoxes), 1e-6,
                     expect_nested_boxes);
}

/// The cross-section that gives `absorption`, in 1/m, at a mole fraction of 0.1 and 1 atm.
double cross_section_for(double absorption, double kelvin) {
  return absorption / 100 / (0.1 * 101325 / (1.380649e-23 * kelvin) * 1e-6);
}

Scene soup_scene(const Soup& soup) {
  Scene scene = grey_scene(
      {{.soup = std::make_shared<Soup>(soup),
        .regions = std::make_shared<Regions>(GasTable{.temperature{1500, 600}, .mole_fractions{{"X", {0.1, 0.1}}}},
                                             std::vector<std::int64_t>{20, 7})}},
      kThroughBoxes);
  scene.species["X"].table = std::make_shared<AbsorptionTable>(
      AbsorptionTable{{2300}, {600, 1500}, {1}, {cross_section_for(0.5, 600), cross_section_for(2, 1500)}});
  return scene;
}

TEST_P(Volumes, ASoupWithAUsersTableFromMemoryAndFromFiles) {
  const Soup soup = nested_boxes();
  in_both_precisions(soup_scene(soup), 1e-6, expect_nested_boxes);

  const Scratch folder;
  std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 16\nproperty float x\nproperty float y\nproperty float z\nelement face "
      "24\n"
      "property list uchar int vertex_indices\nproperty int front\nproperty int back\nend_header\n";
  for (const auto& [x, y, z] : soup.vertices) ply += formatted("{} {} {}\n", x, y, z);
  for (std::size_t i = 0; i < 24; ++i)
    ply += formatted("3 {} {} {} {} {}\n", soup.triangles[i][0], soup.triangles[i][1], soup.triangles[i][2],
                     soup.front[i], soup.back[i]);
  folder.write("boxes.ply", ply);
  folder.write("regions.csv", "id,temperature,pressure,X\n7,600,1,0.1\n20,1500,1,0.1\n");
  folder.write("x.csv", formatted("point,temperature,pressure,cross_section\n2300,600,1,{}\n2300,1500,1,{}\n",
                                  cross_section_for(0.5, 600), cross_section_for(2, 1500)));
  folder.write("rays.csv", "x,y,z,dx,dy,dz\n0,0,5,0,0,-1\n0,0,-1,0,0,1\n0.25,0.25,3,0,0,-2\n0.3,-0.1,0,0,0,1\n");
  const auto file = folder.write(
      "scene.toml",
      "spectrum.points = [2300]\nspecies.X.table = 'x.csv'\n[[volume]]\nsoup = 'boxes.ply'\nregions = 'regions.csv'\n"
      "[[sensor]]\nname = 'probe'\ntype = 'rays'\nfile = 'rays.csv'");
  in_both_precisions(load_scene(file), 1e-6, expect_nested_boxes);
}

TEST(Soups, ALabelThatDisagreesIsRefusedWithItsTriangle) {
  const auto refused = [](const std::function<void(Soup&)>& spoil) {
    Soup soup = nested_boxes();
    spoil(soup);
    return refusal([&] { make_model(soup_scene(soup)); });
  };
  EXPECT_TRUE(mentions(refused([](Soup& soup) { soup.front[17] = 0; }),
                       {"triangle 17 ", "front 0 and back 20", "3 of its edges"}));
  EXPECT_TRUE(mentions(refused([](Soup& soup) { std::swap(soup.triangles[4][0], soup.triangles[4][1]); }),
                       {"triangle 4 ", "winding"}));
  EXPECT_TRUE(mentions(refused([](Soup& soup) { soup.back[3] = 9; }), {"triangle 3 ", "no region 9"}));
  EXPECT_TRUE(mentions(refused([](Soup& soup) { std::fill(soup.front.begin() + 12, soup.front.end(), 0); }),
                       {"triangle ", "front 0 and back 20", "put region 7 in front"}));
  EXPECT_TRUE(
      mentions(refused([](Soup& soup) { std::swap(soup.front, soup.back); }), {"triangle ", "front 7 and back 0"}));
  EXPECT_TRUE(mentions(refused([](Soup& soup) { soup.triangles[0] = {0, 0, 0}; }), {"triangle ", "holes"}));
}

TEST_P(Volumes, ASoupThatCutsThroughItselfIsDoubted) {
  Soup soup;
  add_box(soup, 1, 0, 3, 0, 7);
  add_box(soup, 0.5, 2.9, 9, 0, 20);
  EXPECT_TRUE(any_mentions(solve(soup_scene(soup)).warnings, {"4 rays", "cut through one another"}));
}

TEST_P(Volumes, IntensityOfASphere) {
  Scene scene{.spectrum{.points{2300}},
              .volumes{{.shape = Shape{.kind = ShapeKind::sphere, .radius = 1},
                        .position{3, 0, 1},
                        .temperature = 1500,
                        .absorption = 0.8}},
              .background = Background{.temperature = 2000},
              .sensors{{.name = "round",
                        .type = SensorKind::intensity,
                        .pixels{300, 300},
                        .size = std::array{2.1, 2.1},
                        .angles{0, 70}}}};
  const SensorResult seen = probe(scene);
  for (const double intensity : {seen.intensity.at(0), seen.intensity.at(1), seen.spectral_intensity.at(1)})
    EXPECT_TRUE(is_near(intensity, 35.430194, 1e-4));

  scene.sensors[0].angles = {70};
  scene.sensors[0].pixels = {150, 150};
  const auto faceted_shortfall = [&](int divisions) {
    Mesh ball = *bumpy_ball(divisions, 0);
    for (Vector& vertex : ball.vertices) vertex = to_vector(normalized(to_point(vertex)));
    scene.volumes[0].shape = Shape{.kind = ShapeKind::mesh, .mesh = std::make_shared<Mesh>(ball)};
    return 1 - probe(scene).intensity.at(0) / 35.430194;
  };
  const double coarse = faceted_shortfall(8);
  EXPECT_GT(coarse, 0.01);
  EXPECT_NEAR(faceted_shortfall(32) / coarse, 1.0 / 16, 0.015);
}

TEST_P(Volumes, ChordsOfRoundShapesAndOfSmallOnesFarAway) {
  const auto depth_through = [](const Shape& shape, Vector position, Vector rotation, const SightLine& ray) {
    return -std::log(
        probe(grey_scene(
                  {{.shape = shape, .position = position, .rotation = rotation, .temperature = 1000, .absorption = 1}},
                  {ray}))
            .transmittance.mean);
  };
  const Shape rod{.kind = ShapeKind::cylinder, .radius = 0.5, .length = 2};
  EXPECT_TRUE(is_near(depth_through(rod, {}, {}, {{0.3, -4, 0.9}, {0, 1, 0}}), 0.8, 1e-5));
  EXPECT_TRUE(is_near(depth_through(rod, {}, {90, 0, 0}, {{0.3, -4, 0.1}, {0, 1, 0}}), 2, 1e-5));
  EXPECT_TRUE(is_near(depth_through(rod, {}, {}, {{0, 0, 0.8}, {1, 0, 1}}), 0.2 * std::sqrt(2), 1e-5));
  EXPECT_TRUE(is_near(
      depth_through({.kind = ShapeKind::cone, .radius = 1, .length = 2, .tolerance = 1e-4}, {}, {}, {{0.5, 0, -4}}), 1,
      3e-4));
  EXPECT_TRUE(is_near(depth_through({.kind = ShapeKind::sphere, .radius = 0.05}, {0.03, 0, 1e5}, {}, {}), 0.08, 1e-5));

  const Volume air = grey_box({10, 10, 2e5}, {0, 0, 1e5}, 300, 0);
  const Scene far = grey_scene({air, grey_box({1, 1, 0.01}, {0, 0, 1.234e5}, 1500, 100),
                                grey_box({1, 1, 0.01}, {0, 0, 1.234e5 + 0.004}, 1500, 0)},
                               {{}});
  EXPECT_TRUE(is_near(probe(far).radiance.mean, black_body(2300, 1500) * -std::expm1(-0.4), 1e-5));
}

TEST_P(Volumes, ARealMeshWithAHole) {
  SKIP_WITHOUT_DATA();
  Scene scene = gas_scene(
      "spectrum = { points = [2300], step_error = 1e-7 }\n[[volume]]\nfile = 'meshes/post.vtk'\ntemperature = { field "
      "= 'Pressure', scale = 1000 }\nabsorption = 0.5");
  scene.sensors = grey_scene({}, {{{-4, 0.13, 0.4}, {1, 0, 0.02}}, {{-4, -3, 0.1}, {1, 1, 0.1}}}).sensors;
  in_both_precisions(scene, 1e-6, [](const SensorResult& seen, double tolerance) {
    expect_rays(seen.radiance, {4.5728127, 4.7495099}, tolerance);
    expect_rays(seen.transmittance, {std::exp(-0.5 * 4.7261231), std::exp(-0.5 * 5.5294843)}, tolerance);
  });
  scene.spectrum.step_error = Spectrum{}.step_error;
  const Result usual = solve(scene);
  EXPECT_EQ(usual.crossings, 62 + 45);
  expect_rays(usual.sensors.at("probe").radiance, {4.5728127, 4.7495099}, scene.spectrum.step_error);
  scene.volumes[0].absorption = Quantity("Pressure");
  in_both_precisions(scene, 1e-6, [](const SensorResult& seen, double tolerance) {
    expect_rays(seen.transmittance, {std::exp(-4.1489777), std::exp(-4.9871148)}, tolerance);
  });
}

/// From outside the unit cube through points of its grid of 4, along its edges, its faces and their diagonals.
/// Each is followed by a neighbour that touches none of those.
std::vector<SightLine> rays_on_the_grid() {
  std::vector<SightLine> rays;
  for (int point = 0; point < 27; ++point) {
    for (const Point way : {Point{1, 0, 0},
                            {0, -1, 0},
                            {0, 0, 1},
                            {1, 1, 0},
                            {1, -1, 0},
                            {0, 1, 1},
                            {1, 1, 1},
                            {-1, 1, 1},
                            {2, 1, 0},
                            {0.3, 0.3, 1},
                            {0.37, 0, -1}}) {
      const std::array at{point % 3, point / 3 % 3, point / 9};
      const Point start = Point{at[0] + 1.0, at[1] + 1.0, at[2] + 1.0} * 0.25 - way * 2;
      rays.insert(rays.end(),
                  {{to_vector(start), to_vector(way)}, {to_vector(start + Point{3e-6, 7e-6, -5e-6}), to_vector(way)}});
    }
  }
  return rays;
}

double chord_of_unit_cube(const SightLine& ray) {
  double near = 0;
  double far = 1e9;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto [a, b] = std::minmax(
        {-ray.position.at(axis) / ray.direction.at(axis), (1 - ray.position.at(axis)) / ray.direction.at(axis)});
    near = max(near, a);
    far = min(far, b);
  }
  return max(far - near, 0.0) * length(to_point(ray.direction));
}

TEST_P(Volumes, RaysAlongFacesAndThroughEdgesAndVerticesAreLikeTheirNeighbours) {
  const Volume cells{
      .cells = std::make_shared<CellMesh>(jet_cells(4, 0)), .temperature = Quantity("T"), .absorption = 1};
  Volume soup = jet_soup(4, 0);
  Regions alike = *soup.regions;
  std::ranges::fill(alike.temperature, 1000);
  soup.regions = std::make_shared<Regions>(alike);
  soup.absorption = 1;
  std::vector<Volume> boxes;
  for (const Vector& corner : jet_cells(3, 0).points)
    boxes.push_back(
        grey_box({0.25, 0.25, 0.25}, to_vector(to_point(corner) * 0.75 + Point{0.125, 0.125, 0.125}), 1000, 1));

  const std::vector<SightLine> rays = rays_on_the_grid();
  for (const Vector rotation : {Vector{}, {20, 30, 40}}) {
    const Pose pose = placed_at({0.1, 0.7, -0.3}, rotation);
    std::vector<SightLine> moved;
    moved.reserve(rays.size());
    for (const auto& [position, direction] : rays)
      moved.push_back(
          {to_vector(pose.to_parent(to_point(position))), to_vector(pose.axes.to_parent(to_point(direction)))});
    for (std::vector<Volume> volumes : {std::vector{cells}, {soup}, boxes}) {
      for (Volume& volume : volumes) {
        volume.position = to_vector(pose.to_parent(to_point(volume.position)));
        volume.rotation = rotation;
      }
      Scene scene = grey_scene(volumes, moved);
      scene.spectrum.step_error = 1e-5;
      in_both_precisions(
          scene, 1e-6,
          [&](const SensorResult& seen, double tolerance) {
            for (std::size_t i = 0; i < rays.size(); i += 2) {
              ASSERT_TRUE(is_near(-std::log(seen.transmittance.rays[i]), chord_of_unit_cube(rays[i]), tolerance))
                  << "ray " << i << " of " << volumes.size();
              ASSERT_TRUE(is_near(seen.radiance.rays[i], seen.radiance.rays[i + 1], 1e-3)) << "ray " << i;
            }
          },
          2e-5);
    }
  }
}

TEST_P(Volumes, InvertedAndOverlappingCellsFillTheirSpaceOnce) {
  std::mt19937 random(5);
  const auto uniform = [&](double low, double high) { return low + (high - low) * double(random()) / 0x1p32; };
  CellMesh mesh = jet_cells(5, 0);
  for (Vector& point : mesh.points)
    if (std::ranges::min(point) > 0 && std::ranges::max(point) < 1)
      for (double& coordinate : point) coordinate += uniform(-0.18, 0.18);
  std::vector<SightLine> rays;
  std::vector<double> expected;
  for (int i = 0; i < 500; ++i) {
    rays.push_back(
        {{uniform(0.1, 0.9), uniform(0.1, 0.9), uniform(-1, 0.9)}, {uniform(-0.2, 0.2), uniform(-0.2, 0.2), 1}});
    expected.push_back(std::exp(-chord_of_unit_cube(rays.back())));
  }
  in_both_precisions(
      grey_scene({{.cells = std::make_shared<CellMesh>(mesh), .temperature = 1000, .absorption = 1}}, rays), 1e-6,
      [&](const SensorResult& seen, double tolerance) { expect_rays(seen.transmittance, expected, tolerance); });
}

TEST_P(Volumes, PointAndCellFieldsMixAndASensorMayStandInside) {
  CellMesh mesh = jet_cells(2, 0);
  for (const Vector& point : mesh.points) mesh.point_fields["z"].push_back(point[2]);
  for (std::size_t cell = 0; cell < 48; ++cell) mesh.cell_fields["upper"].push_back(cell < 24 ? 0 : 1);
  const Volume volume{.cells = std::make_shared<CellMesh>(mesh),
                      .temperature = Quantity("upper", 500, 1000),
                      .absorption = Quantity("z", 2)};
  const double lower = 0.5 * 0.5 - 0.2 * 0.2;
  const double expected =
      black_body(2300, 1000) * -std::expm1(-lower) + std::exp(-lower) * black_body(2300, 1500) * -std::expm1(-0.75);
  in_both_precisions(grey_scene({volume}, {{{0.3, 0.6, 0.2}}}), 1e-6, [&](const SensorResult& seen, double tolerance) {
    expect_rays(seen.radiance, {expected}, tolerance);
  });
}

TEST_P(Volumes, UniformCellsAreSeenAlikeWithAndWithoutAGradientElsewhere) {
  CellMesh mesh = jet_cells(2, 0);
  for (std::size_t cell = 0; cell < 48; ++cell) mesh.cell_fields["upper"].push_back(cell < 24 ? 0 : 1);
  const auto cells = std::make_shared<CellMesh>(mesh);
  const Volume layers{.cells = cells, .temperature = Quantity("upper", 500, 1000), .absorption = 2};
  const Volume aside{.cells = cells, .position = Vector{2, 0, 0}, .temperature = Quantity("T")};
  const double expected = (black_body(2300, 1000) + std::exp(-1) * black_body(2300, 1500)) * -std::expm1(-1);
  for (const auto& volumes : {std::vector{layers}, {layers, aside}})
    in_both_precisions(grey_scene(volumes, {{{0.3, 0.6, -1}}}), 1e-6, [&](const SensorResult& seen, double tolerance) {
      expect_rays(seen.radiance, {expected}, tolerance);
    });
}

TEST_P(Volumes, WallsOfEachShapeEndARayAndReflectTheirSurroundings) {
  Soup box;
  add_box(box, 1, 0, 1, 0, 1);
  const std::vector<std::pair<Shape, double>> walls{{{.kind = ShapeKind::rectangle, .size{1, 1}}, 3},
                                                    {{.kind = ShapeKind::disc, .radius = 1, .inner_radius = 0.2}, 3},
                                                    {{.kind = ShapeKind::sphere, .radius = 0.5}, 2.6},
                                                    {{.kind = ShapeKind::box, .size{9, 9, 8}}, 7},
                                                    {{.kind = ShapeKind::cylinder, .radius = 1, .length = 1}, 2.5},
                                                    {*grey_mesh(box, 1, 0).shape, 3}};
  Scene scene = grey_scene({grey_box({1, 1, 40}, {}, 800, 0.2)}, {{{0.3, 0, 0}}});
  scene.background = {.temperature = 400};
  const auto expect_end = [&](double distance, double glow) {
    const double clear = std::exp(-0.2 * distance);
    const SensorResult seen = probe(scene);
    EXPECT_TRUE(is_near(seen.radiance.mean, black_body(2300, 800) * (1 - clear) + clear * glow, 1e-5)) << distance;
    EXPECT_TRUE(is_near(seen.transmittance.mean, clear, 1e-5));
  };
  for (const auto& [shape, distance] : walls) {
    scene.walls = {{{.temperature = 1200, .emissivity = 0.3}, "", shape, {0, 0, 3}}};
    expect_end(distance, 0.3 * black_body(2300, 1200) + 0.7 * black_body(2300, 400));
  }
  scene.walls[0].shape = {.kind = ShapeKind::tube, .radius = 1, .length = 1};
  expect_end(20, black_body(2300, 400));
  scene.walls[0].rotation = {0, 90, 0};
  scene.walls[0].reflected_temperature = 1200;
  expect_end(2, black_body(2300, 1200));
}

TEST_P(Volumes, ShellsAlongTheLimbAndDownToTheGround) {
  const auto sky = std::make_shared<AtmosphereProfile>(
      GasTable{.temperature{290, 270, 250}, .absorption{3e-6, 1e-6, 1e-6}}, std::vector<double>{0, 10, 30});
  const auto half_chord = [](double top, double tangent) {
    return std::sqrt(square(6371e3 + top) - square(6371e3 + tangent));
  };
  const Scene scene = grey_scene({{.atmosphere = sky}}, {{{-3e6, 0, 4e3}, {1, 0, 0}},
                                                         {{-3e6, 0, 2e4}, {1, 0, 0}},
                                                         {{}, {0, 1, 0}},
                                                         {{0, 0, 8e5}, {0, 0, -1}},
                                                         {{}, {0, 1, -0.1}}});
  in_both_precisions(scene, 1e-6, [&](const SensorResult& seen, double tolerance) {
    expect_rays(
        seen.transmittance,
        {std::exp(-2e-6 * (half_chord(3e4, 4e3) + half_chord(1e4, 4e3))), std::exp(-2e-6 * half_chord(3e4, 2e4)),
         std::exp(-1e-6 * (half_chord(3e4, 0) + half_chord(1e4, 0))), std::exp(-0.04), 1},
        tolerance);
    const double thin = -std::expm1(-0.02);
    EXPECT_TRUE(is_near(
        seen.radiance.rays[3],
        black_body(2300, 260) * thin + (1 - thin) * (black_body(2300, 280) * thin + (1 - thin) * black_body(2300, 290)),
        tolerance));
    EXPECT_TRUE(is_near(seen.radiance.rays[4], black_body(2300, 290), tolerance));
  });
}

}  // namespace
}  // namespace fulgor::radiance
