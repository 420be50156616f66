// Radiance scene files: their keys, what is refused and how, overrides, and writing a scene back.
#include <bit>
#include <random>

#include "core/format.hpp"
#include "io/stored/sealed_data.hpp"
#include "optics/io/scene_file.hpp"
#include "radiance/io/scene_file.hpp"
#include "support/damage.hpp"

namespace fulgor::radiance {
namespace {

using SceneChanges = std::vector<std::string>;

constexpr std::string_view kGasScene = R"(units = "cm"
[spectrum]
range = [2100, 2200]
step = 0.5
[species.CO]
computed = true
[[volume]]
name = "flame"
shape = "sphere"
radius = 2.5
temperature = 1500
mole_fractions = { CO = 0.1 }
[[wall]]
shape = "disc"
radius = 9
temperature = 400
[background]
temperature = 290
[[sensor]]
name = "probe"
type = "camera"
fov = 20
bands = [{ name = "p", range = [4.6, 4.7], unit = "um" }]
slit = { width = 2 }
)";

Scene gas_scene(std::string_view text, const SceneChanges& changes = {}) {
  return parse_scene(text, "scene.toml", changes);
}

Scene saved_and_read(const Scene& scene, const Scratch& scratch, const SceneChanges& changes = {}) {
  const WrittenScene written = written_scene(scene);
  std::filesystem::create_directories(scratch / "scene-data");
  for (const auto& [name, write] : written.data) write(scratch / "scene-data" / name);
  return parse_scene(written.text, scratch / "scene.toml", changes);
}

/// A record of CO in HITRAN's columns.
std::string co_record(double wavenumber, double lower_energy) {
  return formatted("{:<160}\n", formatted(" 51{:12.6f} 1.000E-20 1.000E+01.05000.060{:10.4f}0.70-.002000", wavenumber,
                                          lower_energy));
}

TEST(RadianceScene, KeysAndTheirPlacesAreRead) {
  const Scene scene = gas_scene(kGasScene);
  EXPECT_EQ(scene.units, LengthUnit::cm);
  EXPECT_EQ(scene.spectrum.range, (std::array{2100.0, 2200.0}));
  EXPECT_EQ(scene.spectrum.origin.of("step"), "scene.toml:4");
  EXPECT_TRUE(scene.species.at("CO").computed);
  EXPECT_EQ(scene.species.at("CO").origin.place, "scene.toml:5");
  const Volume& flame = scene.volumes.at(0);
  EXPECT_EQ(flame.shape->radius, 2.5);
  EXPECT_EQ(flame.temperature->offset, 1500);
  EXPECT_EQ(flame.temperature->origin.place, "scene.toml:11");
  EXPECT_EQ(flame.mole_fractions.at("CO").origin.place, "scene.toml:12");
  EXPECT_FALSE(flame.pressure);
  EXPECT_EQ(scene.walls.at(0).temperature, 400);
  EXPECT_EQ(scene.walls.at(0).origin.of("temperature"), "scene.toml:16");
  EXPECT_EQ(scene.background->temperature, 290);
  const Sensor& probe = scene.sensors.at(0);
  EXPECT_EQ(probe.bands.at(0).unit, SpectralUnit::um);
  EXPECT_EQ(probe.bands.at(0).origin.place, "scene.toml:23");
  EXPECT_EQ(probe.slit->shape, SlitShape::gaussian);
  EXPECT_EQ(probe.exports.size(), 3U);
  EXPECT_EQ(gas_scene("[spectrum]\npoints = 2300").units, LengthUnit::m);
}

TEST(RadianceScene, EachFaultIsNamedWithItsLineAndCure) {
  struct Fault {
    const char *from, *to, *problem, *cure;
  };
  for (const Fault& fault : std::initializer_list<Fault>{
           {"units = \"cm\"", "format = 2", ":1: format is 2", "later one"},
           {"[spectrum]", "[spectra]", R"(:2: "spectra" is not a key of scene)", R"(mean "spectrum"?)"},
           {"step = 0.5", "units = 'um'", R"(:4: "units" is not a key of spectrum)", "Write unit here"},
           {"step = 0.5", "method = 'group'", R"(:4: method is "group")", R"(mean "groups"?)"},
           {"computed = true", "line = 'a.par'", R"(:6: "line" is not a key of species.CO)", R"(mean "lines"?)"},
           {"computed = true", "lines = []", ":6: lines is []", "at least one file"},
           {"computed = true", "lines = 'absent.par'", ":6:", "absent.par"},
           {"computed = true", "table = 'a'\nmalkmus = 'b'", ":7: species.CO has both", "Keep one"},
           {"computed = true", "table = ['a', 'b']", ":6: table is [", "a name in quotes"},
           {"shape = \"sphere\"", "", ":7: the volume has no shape, file, soup or atmosphere", "Add one"},
           {"\"sphere\"", "\"prescription\"", ":9: a prescription is a lens", "another shape"},
           {"radius = 2.5", "radius = 2.5\nsoup = 'a.ply'", ":11: volume has both soup and shape", "Keep one"},
           {"radius = 2.5", "radius = 2.5\nfile = 'a.vtu'", R"(:11: "file" is not a key of a volume of the shape)", ""},
           {"radius = 2.5", "radius = 2.5\ntop = 5", R"(:11: "top" is not a key of a volume of the shape)", "Remove"},
           {"shape = \"sphere\"", "soup = 'a.ply'", ":7: volume has no regions", "Add it"},
           {"= 1500", "= true", ":11: temperature is true", "Give a number"},
           {"= 1500", "= { feild = 'T' }", R"(:11: "feild" is not a key of temperature)", R"(mean "field"?)"},
           {"{ CO = 0.1 }", "0.1", ":12: mole_fractions is 0.1", "Give a table"},
           {"temperature = 290", "", ":17: background has no temperature", "Add it"},
           {"\"camera\"", "\"ray\"", R"(:22: "fov" is not a key of a sensor of the type "ray")", "Remove it"},
           {"fov = 20", "angles = [0]", R"(:22: "angles" is not a key of a sensor of the type "camera")", ""},
           {"\"camera\"\nfov = 20", "'intensity'\ncube = 'both'", R"(:22: "cube" is not a key of a sensor)", ""},
           {"\"camera\"\nfov = 20", "'rays'", ":19: sensor has no file", "Add it"},
           {"fov = 20", "export = ['fits']", R"(:22: export is "fits")", "csv, envi, png"},
           {"width = 2", "width = 2, top = 1", R"(:24: "top" is not a key of a slit of the shape "gaussian")", ""},
           {"width = 2", "width = 2, step = 1, shape = 'trapezoid'", ":24: slit has no top", "Add it"},
           {"width = 2", "shape = 'curve'", ":24: slit has no file", "Add it"},
           {"width = 2", "shape = 'triangle', file = 'a'", R"(:24: "file" is not a key of a slit)", ""},
       }) {
    EXPECT_TRUE(mentions(refusal([&] { gas_scene(replaced(std::string(kGasScene), fault.from, fault.to)); }),
                         {"scene.toml:", fault.problem, fault.cure}));
  }
}

TEST(RadianceScene, TheOtherSolversSceneIsSentToItsCommand) {
  const std::string lamp = "[[source]]\ntype = 'ray'\n[[object]]\nname = 'a'\nshape = 'sphere'\nradius = 1\n";
  EXPECT_TRUE(mentions(refusal([&] { gas_scene(lamp); }), {"scene.toml:1:", "an optics scene", "fulgor trace"}));
  EXPECT_TRUE(mentions(refusal([&] { optics::parse_scene(kGasScene, "scene.toml", {"trace.rays=5"}); }),
                       {"scene.toml:2:", "a radiance scene", "fulgor radiance"}));
  EXPECT_TRUE(mentions(refusal([&] { optics::parse_scene(lamp + "[[sensor]]", "scene.toml"); }),
                       {R"("sensor" is not a key of scene)"}));
}

TEST(RadianceScene, OverridesReachEveryTable) {
  const Scratch scratch;
  scratch.write("co.par", co_record(2150, 10));
  const Scene scene =
      parse_scene(kGasScene, scratch / "scene.toml",
                  {"spectrum.method=groups", "sensor.probe.pixels=[64,32]", "volume.flame.temperature=900",
                   "volume.1.mole_fractions.H2O=0.2", "species.CO.lines=co.par", "wall.1.emissivity=0.5",
                   "species.Ar.molar_mass=40", "sensor.probe.bands.p.unit=nm"});
  EXPECT_EQ(scene.spectrum.method, Method::groups);
  EXPECT_EQ(scene.sensors[0].pixels, (std::array<std::int64_t, 2>{64, 32}));
  EXPECT_EQ(scene.volumes[0].temperature->offset, 900);
  EXPECT_EQ(scene.volumes[0].temperature->origin.place, "--set volume.flame.temperature=900");
  EXPECT_EQ(scene.volumes[0].mole_fractions.size(), 2U);
  EXPECT_EQ(scene.species.at("CO").lines->lines.size(), 1U);
  EXPECT_EQ(scene.species.at("Ar").molar_mass, 40);
  EXPECT_EQ(scene.walls[0].emissivity, 0.5);
  EXPECT_EQ(scene.sensors[0].bands[0].unit, SpectralUnit::nm);
}

TEST(RadianceScene, ListsOfLinesAreJoinedWithinTheWindowAndRepeatsAreNoticed) {
  const Scratch scratch;
  scratch.write("a.par", co_record(2074, 5) + co_record(2076, 10) + co_record(2150, 20));
  scratch.write("b.par", co_record(2150, 900) + co_record(2224, 40) + co_record(2226, 50));
  scratch.write("c.par", co_record(2150.002, 20));
  const auto with = [&](const std::string& files) {
    return parse_scene(kGasScene, scratch / "scene.toml", {"species.CO.lines=" + files});
  };
  const Scene scene = with("['a.par', 'b.par']");
  EXPECT_EQ(scene.species.at("CO").lines->lines.size(), 4U);
  EXPECT_FALSE(any_mentions(scene.warnings, {"repeats"}));
  EXPECT_TRUE(any_mentions(with("['a.par', 'b.par', 'c.par']").warnings, {"c.par repeats 1 of the lines of", "a.par"}));

  EXPECT_EQ(saved_and_read(scene, scratch, {"spectrum.range=[2110,2190]"}).species.at("CO").lines->lines.size(), 4U);
  for (const char* wider : {"spectrum.range=[2099,2200]", "spectrum.range=[2100,2201]", "spectrum.wing=26"})
    EXPECT_TRUE(mentions(refusal([&] { saved_and_read(scene, scratch, {wider}); }),
                         {"from 2075 to 2225 cm-1", "species.CO.lines="}));
}

TEST(RadianceScene, ASavedTableKeepsItsUnit) {
  const Scratch scratch;
  scratch.write("k.csv",
                "point,temperature,pressure,cross_section\n2100,300,1,1e-20\n2200,300,1,2e-20\n2100,900,1,3e-20\n"
                "2200,900,1,4e-20\n");
  const Scene scene = parse_scene(kGasScene, scratch / "scene.toml", {"species.CO={table='k.csv'}"});
  EXPECT_EQ(saved_and_read(scene, scratch).species.at("CO").table->cross_sections,
            (std::vector{1e-20, 2e-20, 3e-20, 4e-20}));
  EXPECT_TRUE(mentions(refusal([&] { saved_and_read(scene, scratch, {"spectrum.unit=nm"}); }),
                       {"points in cm-1", "spectrum is in nm"}));
}

TEST(RadianceScene, TheTextDoesNotDependOnWhereFilesLie) {
  const auto text_with_title = [](const std::string& title) {
    const Scratch scratch;
    scratch.write("co.par", co_record(2150, 10));
    scratch.write("air.csv", title + "z,p,t\n0,1000,280\n1,900,270\n");
    return scene_text(parse_scene(kGasScene, scratch / "scene.toml",
                                  {"species.CO.lines=co.par", "volume.flame={atmosphere='air.csv'}"}));
  };
  EXPECT_EQ(text_with_title(""), text_with_title("# A title moves every row.\n"));
}

template <class T>
std::shared_ptr<const T> held(T value) {
  return std::make_shared<const T>(std::move(value));
}

void add_every_species(Scene& scene, const auto& any) {
  scene.species["CO"] = {.lines = held(LineList{{{any(), 1e-200, any(), 0.1F, 0.2F, -0.3F, -0.004F, 5, 2}}}),
                         .molar_mass = any(),
                         .isotopologues = {{.number = 2, .molar_mass = any()},
                                           {.number = 3, .partition_sums = held(PartitionSums{{1, 2}, {any(), 4}})}}};
  scene.species["odd \"gas\".1"] = {.table = held(AbsorptionTable{{1, 2}, {300}, {1}, {any(), any()}})};
  scene.species["band"] = {.table = held(AbsorptionTable{{1, 2}, {300}, {}, {any(), any()}, {any(), any()}})};
  scene.species["made"] = {.computed = true};
  scene.species["N2"] = {};
}

void add_every_volume(Scene& scene, const auto& any) {
  const std::vector<Vector> corners{{0, 0, 0}, {any(), 0, 0}, {0, 1, 0}, {0, 0, 1}};
  scene.volumes.resize(5);
  scene.volumes[0] = {.name = "box",
                      .shape = Shape{.kind = ShapeKind::box, .size = {any(), 2, 3}},
                      .position = {-0.0, any(), 1e300},
                      .rotation = {any(), 0, 0},
                      .temperature = any(),
                      .pressure = 0.0,
                      .mole_fractions = {{"odd \"gas\".1", any()}},
                      .absorption = any(),
                      .soot = any(),
                      .soot_constant = any()};
  scene.volumes[1] = {
      .cells = held(CellMesh{corners, {CellKind::tetrahedron}, {0, 1, 2, 3}, {{"T", {1, 2, 3, any()}}}}),
      .scale = any(),
      .temperature = Quantity("T", any(), any()),
      .mass_fractions = {{"CO", Quantity("T")}, {"N2", any()}}};
  Regions regions;
  regions.ids = {7, std::int64_t(1) << 60};
  regions.temperature = {any(), any()};
  regions.soot = {any(), 0};
  regions.mole_fractions = {{"CO", {any(), 0}}, {"\xFF", {0, any()}}};
  scene.volumes[2] = {.soup = held(Soup{corners, {{0, 1, 2}}, {0}, {7}}), .regions = held(regions), .scale = any()};
  AtmosphereProfile air;
  air.altitudes = {0, any()};
  air.temperature = air.pressure = air.absorption = {any(), any()};
  scene.volumes[3] = {.atmosphere = held(air),
                      .planet_radius = any(),
                      .top = any(),
                      .ground = {.temperature = any(), .emissivity = any(), .reflected_temperature = any()}};
  Mesh mesh;
  mesh.vertices = corners;
  mesh.triangles = {{0, 1, 2}};
  mesh.faces = {{"skin"}};
  scene.volumes[4].shape = Shape{.kind = ShapeKind::mesh, .mesh = held(mesh), .scale = any()};
  Wall& wall = scene.walls.emplace_back();
  wall.shape = *scene.volumes[4].shape;
  wall.temperature = any();
}

void add_every_sensor(Scene& scene, const auto& any) {
  const auto curve = held(Curve{{-1, any()}, {any(), 1}, SpectralUnit::nm});
  scene.sensors = {
      {.name = "one", .look_at = Vector{any(), 0, 1}, .slit = Slit{.shape = SlitShape::curve, .curve = curve}},
      {.type = SensorKind::rays,
       .rays = held(RayList{{{{any(), 0, 0}, {0, any(), 0}}}}),
       .slit = Slit{.shape = SlitShape::trapezoid, .width = any(), .normalize = SlitNorm::peak, .points = {any()}},
       .cube = Cube::none,
       .exports = {}},
      {.type = SensorKind::camera,
       .pixels = {3, 4},
       .fov = any(),
       .up = Vector{0, 1, 0},
       .bands = {{.name = "a", .range = std::array{any(), any()}}, {.filter = curve, .unit = SpectralUnit::um}},
       .bins = 5,
       .exports = {Export::png}},
      {.type = SensorKind::intensity, .size = std::array{1.0, any()}, .angles = {0}, .azimuth = any(), .distance = 0}};
}

Scene scene_with_everything() {
  std::mt19937_64 random(1);
  const auto any = [&] { return std::ldexp(double(random() >> 11), int(random() % 120) - 110); };
  Scene scene{.units = LengthUnit::in, .background = Background{.temperature = any()}};
  scene.spectrum = {.unit = SpectralUnit::um, .method = Method::groups, .wing = 7, .precision = Precision::float64};
  for (int i = 0; i < 5000; ++i) scene.spectrum.points.push_back(4 + i / 7000.0);
  scene.spectrum.widths.assign(5000, any());
  add_every_species(scene, any);
  add_every_volume(scene, any);
  add_every_sensor(scene, any);
  return scene;
}

TEST(RadianceScene, ASceneFromCodeReadsBackBitForBit) {
  const Scratch scratch;
  const Scene scene = scene_with_everything();
  const Scene read = saved_and_read(scene, scratch);
  EXPECT_EQ(scene_text(read), scene_text(scene));  // It names all bulk data by its hash.
  EXPECT_LT(scene_text(scene).size(), 6000U);

  EXPECT_EQ(read.spectrum.points, scene.spectrum.points);
  EXPECT_EQ(read.spectrum.widths, scene.spectrum.widths);
  EXPECT_EQ(read.spectrum.precision, Precision::float64);
  const Species &co = scene.species.at("CO"), &read_co = read.species.at("CO");
  EXPECT_TRUE(
      std::ranges::equal(std::as_bytes(std::span(read_co.lines->lines)), std::as_bytes(std::span(co.lines->lines))));
  EXPECT_FALSE(read_co.lines->window);
  EXPECT_EQ(read_co.isotopologues.at(1).partition_sums->sums, co.isotopologues[1].partition_sums->sums);
  EXPECT_EQ(read.species.at("band").table->overlaps, scene.species.at("band").table->overlaps);
  EXPECT_EQ(read.species.size(), 5U);
  using Bits = std::array<std::uint64_t, 3>;
  EXPECT_EQ(std::bit_cast<Bits>(read.volumes.at(0).position), std::bit_cast<Bits>(scene.volumes[0].position));
  EXPECT_EQ(read.volumes[0].pressure->offset, 0);
  EXPECT_EQ(read.volumes[0].soot_constant, scene.volumes[0].soot_constant);
  EXPECT_EQ(read.volumes.at(1).cells->point_fields, scene.volumes[1].cells->point_fields);
  EXPECT_EQ(read.volumes[1].temperature->scale, scene.volumes[1].temperature->scale);
  EXPECT_EQ(read.volumes[1].temperature->offset, scene.volumes[1].temperature->offset);
  EXPECT_EQ(read.volumes[1].mass_fractions.at("CO").field, "T");
  EXPECT_EQ(read.volumes.at(2).regions->ids, scene.volumes[2].regions->ids);
  EXPECT_EQ(read.volumes[2].regions->mole_fractions, scene.volumes[2].regions->mole_fractions);
  EXPECT_EQ(read.volumes[2].scale, scene.volumes[2].scale);
  EXPECT_EQ(read.volumes.at(3).atmosphere->absorption, scene.volumes[3].atmosphere->absorption);
  EXPECT_EQ(read.volumes[3].ground.reflected_temperature, scene.volumes[3].ground.reflected_temperature);
  EXPECT_EQ(read.volumes.at(4).shape->scale, scene.volumes[4].shape->scale);
  EXPECT_EQ(read.walls.at(0).shape.mesh, read.volumes[4].shape->mesh);
  EXPECT_EQ(read.sensors.at(0).slit->curve->unit, SpectralUnit::nm);
  EXPECT_EQ(read.sensors.at(1).rays->rays.at(0).direction, scene.sensors[1].rays->rays[0].direction);
  EXPECT_EQ(read.sensors[1].slit->points, scene.sensors[1].slit->points);
  EXPECT_TRUE(read.sensors[1].exports.empty());
  EXPECT_EQ(read.sensors.at(2).bands.at(1).filter->values, scene.sensors[2].bands[1].filter->values);
  EXPECT_EQ(read.sensors.at(3).distance, 0);
}

TEST(RadianceScene, DamagedOrMistakenDataIsRefusedByName) {
  const Scratch scratch;
  const Scene scene = scene_with_everything();
  saved_and_read(scene, scratch);
  const WrittenScene written = written_scene(scene);
  for (const auto& [name, write] : written.data) {
    const std::string whole = contents(scratch / "scene-data" / name);
    std::string damaged = whole;
    damaged[whole.size() - 6] ^= 1;
    for (const std::string& bytes : {damaged, whole.substr(0, whole.size() - 1)}) {
      scratch.write("scene-data/" + name, bytes);
      EXPECT_TRUE(mentions(refusal([&] { parse_scene(written.text, scratch / "scene.toml"); }), {name, "damaged"}));
    }
    scratch.write("scene-data/" + name, whole);
    if (!name.ends_with(".curve.zst")) continue;
    EXPECT_TRUE(mentions(refusal([&] { saved_and_read(scene, scratch, {"species.CO.lines=scene-data/" + name}); }),
                         {R"(of the kind "curve")"}));
  }
}

TEST(RadianceScene, OnlyDataThatCannotChangeKeepsItsName) {
  int hashings = 0;
  const auto name = [&] { return std::to_string(++hashings); };
  const auto kept = sealed(RayList{});
  EXPECT_EQ(remembered_name(kept, name), "1");
  EXPECT_EQ(remembered_name(kept, name), "1");

  const auto rays = std::make_shared<RayList>();
  Scene scene;
  scene.sensors.push_back({.type = SensorKind::rays, .rays = rays});
  const std::string before = scene_text(scene);
  rays->rays.emplace_back();
  EXPECT_NE(scene_text(scene), before);
}

TEST(RadianceScene, DamagedTextIsReadOrRefused) {
  expect_safe_with_damage("scene.toml", std::string(kGasScene), 0,
                          [](const std::filesystem::path& file) { parse_scene(contents(file), file); });
}

TEST(RadianceScene, TwoEditionsOfWaterRepeatOneAnother) {
  SKIP_WITHOUT_DATA();
  const Scene scene = parse_scene(R"(spectrum = { range = [2025, 2075], step = 1 }
    species.H2O.lines = ["h2o_hitran2016_2000-2100.par", "h2o_hitran_2000-2500.par"])",
                                  data_file("radiance/lines/scene.toml"));
  EXPECT_TRUE(any_mentions(scene.warnings, {"h2o_hitran_2000-2500.par repeats", "h2o_hitran2016"}));
}

}  // namespace
}  // namespace fulgor::radiance
