// Cell meshes through fulgor-convert, axisymmetric tables, soups, and fulgor's own files of them.
#include "radiance/io/volume_files.hpp"

#include <numbers>

#include "core/format.hpp"
#include "io/child_process.hpp"
#include "support/cells.hpp"
#include "support/converter.hpp"
#include "support/damage.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

class VolumeFiles : public testing::Test {
 protected:
  NamedFile named(const fs::path& file) { return {file, "scene.toml:3", diagnostics_, 1000}; }
  CellMesh cells(const fs::path& file) { return read_cells(named(file)); }
  CellMesh cells(const std::string& name, const std::string& bytes) { return cells(folder_.write(name, bytes)); }
  Soup soup(const std::string& bytes) { return read_soup(named(folder_.write("a.ply", bytes))); }
  std::string refused_cells(const std::string& name, const std::string& bytes) {
    return refusal([&] { cells(name, bytes); });
  }
  std::string refused_soup(const std::string& bytes) {
    return refusal([&] { soup(bytes); });
  }
  static double volume(const CellMesh& mesh) { return total_volume(tetrahedra_of(mesh, "mesh")); }

  Scratch folder_;
  Diagnostics diagnostics_;
};

// Tables

/// The temperature is 300 + 100 r + 10 z.
const std::string kRevolvedTable = "z,Z,r,T\n2,1,3,620\n0,1,0,300\n0,1,1,400\n2,1,0,320\n0,1,3,600\n2,1,1,420\n";

TEST_F(VolumeFiles, ATableIsRevolvedIntoRingsOfTheRightVolume) {
  const CellMesh mesh = cells("a.csv", kRevolvedTable);
  const Tetrahedra cut = tetrahedra_of(mesh, "mesh");
  double core = 0;
  for (std::size_t i = 0; i < cut.corners.size(); ++i)
    core += mesh.kinds[cut.cell_of[i]] == CellKind::wedge ? tetrahedron_volume(cut, i) : 0;
  EXPECT_NEAR(core, 2 * std::numbers::pi, 1e-12);
  EXPECT_NEAR(total_volume(cut), 18 * std::numbers::pi, 1e-12);
  // A polygon of 48 sides is 0.07 % longer than the circle of its area.
  EXPECT_NEAR(joints_of(cut).open_area / std::numbers::pi, 18 + 12 * 1.0007, 1e-3);
  EXPECT_EQ(mesh.point_fields.size(), 2);
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    const auto [x, y, z] = mesh.points[i];
    EXPECT_NEAR(mesh.point_fields.at("T")[i], 300 + 100 * std::hypot(x, y) + 10 * z, 300 * 0.0015);
  }
  EXPECT_TRUE(diagnostics_.empty());
  for (const std::string& text : saved_otherwise(kRevolvedTable))
    EXPECT_EQ(stored_name(cells("a.csv", text)), stored_name(mesh));
}

TEST_F(VolumeFiles, ATableMayStateItsUnitsAndBeHollow) {
  EXPECT_NEAR(volume(cells("a.csv", "R (cm);z_mm\n100;0\n200;0\n100;500\n200;500\n")), 1.5 * std::numbers::pi, 1e-12);
  EXPECT_TRUE(any_mentions(diagnostics_, {"a.csv", "hollow"}));
}

TEST_F(VolumeFiles, ATableThatIsNoFullGridIsRefused) {
  const auto with = [&](const char* from, const char* to) {
    return refused_cells("a.csv", replaced(kRevolvedTable, from, to));
  };
  EXPECT_TRUE(mentions(with("0,1,1,400\n", ""), {"a.csv", "no row has r = 1 and z = 0"}));
  EXPECT_TRUE(mentions(with("2,1,3,620\n", ""), {"no row has r = 3 and z = 2"}));
  EXPECT_TRUE(mentions(with("2,1,1,420", "2,1,0,420"), {"a.csv:7", "line 5"}));
  EXPECT_TRUE(mentions(with(",1,1,", ",1,-1,"), {"a.csv:4", "r is -1"}));
  EXPECT_TRUE(mentions(with("\n2,", "\n0,"), {"z is 0 in every row"}));
  EXPECT_TRUE(mentions(with(",r,", ",r (ft),"), {"a.csv:1", "r (ft)", "Name one `r`"}));
  EXPECT_TRUE(mentions(with("Z", "T"), {"two columns"}));
  EXPECT_TRUE(mentions(with("z,Z,r,T\n", ""), {"names every column"}));
  EXPECT_TRUE(mentions(refused_cells("a.stl", ""), {"scene.toml:3", ".vtu"}));
}

TEST_F(VolumeFiles, TheExampleFlameFadesIntoRoomAir) {
  const CellMesh mesh = cells(example("flame.csv"));
  EXPECT_TRUE(diagnostics_.empty());
  EXPECT_NEAR(std::ranges::max(mesh.point_fields.at("temperature")), 2000, 10);
  EXPECT_NEAR(std::ranges::max(mesh.point_fields.at("CO")), 0.06, 0.002);
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    if (std::hypot(mesh.points[i][0], mesh.points[i][1]) < 0.0144 && mesh.points[i][2] < 0.08) continue;
    ASSERT_EQ(mesh.point_fields.at("temperature")[i], 300);
    ASSERT_EQ(mesh.point_fields.at("CO")[i], 0);
  }
}

// Soups

const std::string kSoupHeader =
    "element vertex 5\nproperty double x\nproperty float y\nproperty char z\nelement face 2\nproperty short back\n"
    "property list uchar int vertex_indices\nproperty uchar red\nproperty uint front\nend_header\n";
const std::string kSoupText = "ply\nformat ascii 1.0\n" + kSoupHeader +
                              "0.1 0 0\n1 0 0\n1 1 0\n0 1 0\n0 0.5 -1\n7 4 0 1 2 3 255 0\n300 3 0 1 4 9 4000000000\n";

std::string binary_soup(bool is_big_endian) {
  std::string bytes = formatted("ply\nformat binary_{}_endian 1.0\n{}", is_big_endian ? "big" : "little", kSoupHeader);
  const auto put = [&](auto... values) {
    for (std::string value : {std::string(reinterpret_cast<const char*>(&values), sizeof values)...}) {
      if (is_big_endian) std::ranges::reverse(value);
      bytes += value;
    }
  };
  for (const auto& [x, y, z] : std::vector<Vector>{{0.1, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0.5, -1}})
    put(x, float(y), std::int8_t(z));
  put(std::int16_t(7), '\4', 0, 1, 2, 3, '\xFF', 0U, std::int16_t(300), '\3', 0, 1, 4, '\11', 4'000'000'000U);
  return bytes;
}

TEST_F(VolumeFiles, ASoupIsTheSameFromTextBinaryAndItsStoredFile) {
  const Soup expected{{{0.1, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0.5, -1}},
                      {{0, 1, 2}, {0, 2, 3}, {0, 1, 4}},
                      {0, 0, 4'000'000'000},
                      {7, 7, 300}};
  const fs::path stored = folder_ / stored_name(expected);
  write_stored(expected, stored);
  for (const Soup& found : {soup(kSoupText), soup(replaced(kSoupText, "\n", "\r\n")), soup(binary_soup(false)),
                            soup(binary_soup(true)), read_soup(named(stored))}) {
    EXPECT_EQ(std::tie(found.vertices, found.triangles, found.front, found.back),
              std::tie(expected.vertices, expected.triangles, expected.front, expected.back));
    EXPECT_TRUE(found.file.starts_with(folder_.path().string()));
  }
  EXPECT_TRUE(diagnostics_.empty());
}

TEST_F(VolumeFiles, ABadSoupIsRefused) {
  const auto with = [&](const char* from, const char* to) { return refused_soup(replaced(kSoupText, from, to)); };
  EXPECT_TRUE(mentions(with("uint front", "uint region"), {"a.ply", "no property `front`"}));
  EXPECT_TRUE(mentions(with("300 3", "2.5 3"), {"a.ply:19", "back is 2.5"}));
  EXPECT_TRUE(mentions(with("0 1 4", "0 1 5"), {"a.ply:19", "vertex 5"}));
  EXPECT_TRUE(mentions(with("\n0 1 0", "\n0.8 0.3 0"), {"a.ply:18", "concave"}));
  const std::string whole = binary_soup(true);
  expect_safe_with_damage("a.ply", whole, whole.size(), [&](const fs::path& file) {
    const Soup found = read_soup(named(file));
    for (const auto& corners : found.triangles) EXPECT_LT(std::ranges::max(corners), found.vertices.size());
  });
}

// Stored files

TEST_F(VolumeFiles, StoredCellsComeBackWholeOrAreRefused) {
  CellMesh mesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0.1}},
                {CellKind::tetrahedron},
                {3, 1, 2, 0},
                {{"T", {1, 2, 3, 4}}, {"\xFF odd", {0, 0, INFINITY, 0}}},
                {{"T", {5}}}};
  const std::string name = stored_name(mesh);
  write_stored(mesh, folder_ / name, Diagnostics::of_lines({"Mind this."}, {}));
  const CellMesh found = cells(folder_ / name);
  EXPECT_EQ(std::tie(found.points, found.kinds, found.corners, found.point_fields, found.cell_fields),
            std::tie(mesh.points, mesh.kinds, mesh.corners, mesh.point_fields, mesh.cell_fields));
  EXPECT_TRUE(any_mentions(diagnostics_, {".cells.zst: Mind this."}));

  std::string bytes = contents(folder_ / name);
  EXPECT_TRUE(mentions(refusal([&] { read_soup(named(folder_.write("a.soup.zst", bytes))); }), {"cells"}));
  EXPECT_TRUE(mentions(refused_cells("a.cells.zst", bytes.substr(0, bytes.size() - 1)), {"damaged"}));
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_TRUE(mentions(refused_cells("a.cells.zst", bytes), {"a.cells.zst"}));

  mesh.corners[0] = 4;
  EXPECT_NE(stored_name(mesh), name);
  write_stored(mesh, folder_ / name);
  EXPECT_TRUE(mentions(refusal([&] { cells(folder_ / name); }), {"point 4"}));
  write_stored(Soup{mesh.points, {{0, 1, 2}}, {1}, {}}, folder_ / "a.soup.zst");
  EXPECT_TRUE(mentions(refusal([&] { read_soup(named(folder_ / "a.soup.zst")); }), {"do not fit"}));
}

// Through the converter

class ConvertedCells : public VolumeFiles {
 protected:
  void SetUp() override { skip_without_converter(); }

  Setting cache_{"FULGOR_CACHE", folder_ / "cache"};
};

/// On the corners of a unit cube: a triangle, a voxel, a wedge, a pyramid, a quadratic tetrahedron, a polyhedron that
/// is a tetrahedron, and a pentagonal prism that is the cube with a roof of half its volume.
const std::string kLegacyCells = R"(# vtk DataFile Version 3.0
cells
ASCII
DATASET UNSTRUCTURED_GRID
POINTS 11 double
9 9 9  0 0 0  1 0 0  0 1 0  1 1 0  0 0 1  1 0 1  0 1 1  1 1 1  0.5 2 0  0.5 2 1
CELLS 7 66
3 0 1 2
8 1 2 3 4 5 6 7 8
6 1 2 3 5 6 7
5 1 2 4 3 8
10 1 2 3 5 0 0 0 0 0 0
17 4 3 1 2 3 3 1 2 5 3 1 3 5 3 2 3 5
10 1 2 4 9 3 5 6 8 10 7
CELL_TYPES 7
5 11 13 14 24 42 15
CELL_DATA 7
SCALARS first%20field int
LOOKUP_TABLE default
0 1 2 3 4 5 6
SCALARS second float 2
LOOKUP_TABLE default
0 0 1 -1 2 -2 3 -3 4 -4 5 -5 6 -6
POINT_DATA 11
SCALARS T double
LOOKUP_TABLE default
-1 0 1 0 1 0 1 0 1 0.5 0.5
)";

/// Two tetrahedra of volume 1/6, of which the second is a ghost.
std::string xml_piece(const std::string& field, int value) {
  return formatted(R"(<VTKFile type="UnstructuredGrid" version="1.0"><UnstructuredGrid>
<Piece NumberOfPoints="5" NumberOfCells="2"><Points>
<DataArray type="Float64" NumberOfComponents="3" format="ascii">0 0 -1 0 0 0 1 0 0 0 1 0 0 0 1</DataArray></Points>
<Cells><DataArray type="Int64" Name="connectivity" format="ascii">1 2 3 4 0 1 2 3</DataArray>
<DataArray type="Int64" Name="offsets" format="ascii">4 8</DataArray>
<DataArray type="UInt8" Name="types" format="ascii">10 10</DataArray></Cells>
<CellData><DataArray type="UInt8" Name="vtkGhostType" format="ascii">0 1</DataArray>
<DataArray type="Float64" Name="T" format="ascii">{} 0</DataArray>
<DataArray type="Float64" Name="{}" format="ascii">1 1</DataArray></CellData>
</Piece></UnstructuredGrid></VTKFile>
)",
                   value, field);
}

TEST_F(ConvertedCells, RealMeshesHaveTheirPublishedCountsAndVolumes) {
  SKIP_WITHOUT_DATA();
  const auto load = [&](const std::string& name, std::size_t points, std::size_t count) {
    CellMesh mesh = cells(data_file("radiance/meshes/" + name));
    EXPECT_EQ(mesh.points.size(), points) << name;
    EXPECT_EQ(mesh.kinds.size(), count) << name;
    return mesh;
  };
  const CellMesh disk = load("disk_out_ref.vtu", 8499, 7472), post = load("post.vtk", 2288, 8750),
                 notch = load("notch_stress_fixed.vtk", 3537, 2192), can = load("can.vtu", 6724, 4800);
  EXPECT_TRUE(diagnostics_.empty());
  EXPECT_FLOAT_EQ(std::ranges::min(disk.point_fields.at("Temp")), 293.15);
  EXPECT_FLOAT_EQ(std::ranges::max(disk.point_fields.at("Temp")), 913.15);
  EXPECT_TRUE(disk.point_fields.contains("V.2") && post.point_fields.contains("Pressure") &&
              notch.point_fields.contains("Nodal Stress.5") && can.cell_fields.contains("EQPS"));
  EXPECT_EQ(std::ranges::count(notch.kinds, CellKind::wedge), 4);
  EXPECT_NEAR(volume(disk), 1629.657, 1e-3);
  EXPECT_NEAR(volume(notch), 3.84866046e-4, 1e-12);  // From VTK's vtkCellSizeFilter, without signs.
  EXPECT_NEAR(volume(post), 27.794877, 1e-6);
  const Tetrahedra crushed = tetrahedra_of(can, "can");
  EXPECT_EQ(joints_of(crushed).crowded, 0);
  // By VTK, 51 of its hexahedra have a corner that is turned inside out.
  EXPECT_GT(crushed.folded_cells.size(), 0);
  EXPECT_LE(crushed.folded_cells.size(), 51);
}

TEST_F(ConvertedCells, EveryKindOfCellKeepsItsVolumeAndItsFields) {
  const fs::path stored = folder_ / "a.cells.zst";
  ASSERT_EQ(run_program(converter_program(), {folder_.write("a.vtk", kLegacyCells), stored}).status, 0);
  const CellMesh mesh = cells(stored);
  const Tetrahedra cut = tetrahedra_of(mesh, "mesh");
  std::vector<double> sixths{6, 3, 2, 1, 1, 9};
  ASSERT_EQ(mesh.kinds.size(), sixths.size());
  for (std::size_t i = 0; i < cut.corners.size(); ++i) sixths[cut.cell_of[i]] -= 6 * tetrahedron_volume(cut, i);
  for (const double left : sixths) EXPECT_NEAR(left, 0, 1e-14);
  EXPECT_EQ(mesh.cell_fields.at("first field"), (std::vector<double>{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(mesh.cell_fields.at("second.1"), (std::vector<double>{-1, -2, -3, -4, -5, -6}));
  for (std::size_t i = 0; i < mesh.points.size(); ++i) EXPECT_EQ(mesh.point_fields.at("T")[i], mesh.points[i][0]);
  EXPECT_TRUE(any_mentions(diagnostics_, {"1 of its cells", "quadratic"}));
}

TEST_F(ConvertedCells, BlocksAreMergedWithoutGhostsAndReadAgainWhenOneChanges) {
  const fs::path file = folder_.write("a.vtm", R"(<VTKFile type="vtkMultiBlockDataSet" version="1.0">
<vtkMultiBlockDataSet><DataSet index="0" file="0.vtu"/><DataSet index="1" file="1.vtu"/></vtkMultiBlockDataSet></VTKFile>)");
  folder_.write("0.vtu", xml_piece("CO", 400));
  for (const int value : {500, 600}) {
    folder_.write("1.vtu", xml_piece("H2O", value));
    const CellMesh mesh = cells(file);
    EXPECT_EQ(mesh.corners, (std::vector<std::uint32_t>{0, 1, 2, 3, 4, 5, 6, 7}));
    EXPECT_EQ(mesh.cell_fields, (decltype(mesh.cell_fields){{"T", {400, double(value)}}}));
  }
  EXPECT_TRUE(any_mentions(diagnostics_, {"a.vtm", "left out", "CO", "H2O"}));
  fs::remove(folder_ / "1.vtu");
  EXPECT_TRUE(mentions(refusal([&] { cells(file); }), {"a.vtm", "1.vtu"}));
}

TEST_F(ConvertedCells, ASingleFileIsCachedByItsContent) {
  cells("a.vtu", xml_piece("CO", 400));
  const Setting none("FULGOR_CONVERT", folder_ / "absent");
  EXPECT_EQ(cells("b.VTU", xml_piece("CO", 400)).cell_fields.at("T")[0], 400);
  EXPECT_TRUE(mentions(refused_cells("a.vtu", xml_piece("CO", 401)), {"scene.toml:3", "OUT.cells.zst"}));
}

TEST_F(ConvertedCells, DamagedFilesAreRefused) {
  const std::string piece = xml_piece("CO", 400);
  EXPECT_TRUE(mentions(refused_cells("a.vtu", piece.substr(0, 400)), {"scene.toml:3", "a.vtu", "cut off"}));
  EXPECT_TRUE(mentions(refused_cells("a.vtu", replaced(piece, "1 2 3 4", "1 2 3 5")), {"cell 0", "point 5"}));
  EXPECT_TRUE(mentions(refused_cells("a.vtk", kLegacyCells.substr(0, kLegacyCells.size() - 9)), {"cut off"}));
  for (const std::string name : {"block.cgns", "block.exo"}) {
    const std::string whole = contents(project_folder() / "tests/stored" / name);
    EXPECT_TRUE(mentions(refused_cells(name, whole.substr(0, whole.size() * 2 / 3)), {"shorter than its header"}));
  }
}

TEST_F(ConvertedCells, CgnsAndExodusGiveTheBlockThatWasWritten) {
  for (const char* name : {"block.cgns", "block.exo"}) {
    const CellMesh mesh = cells(project_folder() / "tests/stored" / name);
    EXPECT_NEAR(volume(mesh), 2 * 3 * 4, 1e-12) << name;
    for (std::size_t i = 0; i < mesh.points.size(); ++i) {
      const auto [x, y, z] = mesh.points[i];
      EXPECT_EQ(mesh.point_fields.at("T")[i], 300 + x + 2 * y + 3 * z) << name;
    }
  }
}

TEST_F(ConvertedCells, OpenFoamGivesItsLastTime) {
  const auto write = [&](const fs::path& name, const char* kind, const std::string& body) {
    fs::create_directories((folder_.path() / name).parent_path());
    folder_.write(name, formatted("FoamFile {{ version 2.0; format ascii; class {}; object {}; }}\n{}\n", kind,
                                  name.filename().string(), body));
  };
  write("constant/polyMesh/points", "vectorField", "4((0 0 0)(1 0 0)(0 1 0)(0 0 6))");
  write("constant/polyMesh/faces", "faceList", "4(3(0 2 1)3(0 1 3)3(0 3 2)3(1 2 3))");
  write("constant/polyMesh/owner", "labelList", "4(0 0 0 0)");
  write("constant/polyMesh/neighbour", "labelList", "0()");
  write("constant/polyMesh/boundary", "polyBoundaryMesh", "1(walls { type wall; nFaces 4; startFace 0; })");
  for (const std::string time : {"2", "10"}) {
    write(time + "/T", "volScalarField",
          "dimensions [0 0 0 1 0 0 0]; internalField uniform 3" + time +
              "; boundaryField { walls { type zeroGradient; } }");
  }
  const CellMesh mesh = cells("case.foam", "");
  EXPECT_NEAR(volume(mesh), 1, 1e-15);
  EXPECT_EQ(mesh.cell_fields.at("T"), std::vector<double>{310});
  EXPECT_TRUE(mesh.point_fields.empty());
  EXPECT_TRUE(any_mentions(diagnostics_, {"2 times", "which is 10"}));
}

TEST_F(ConvertedCells, FluentsWallsAddNoCells) {
  folder_.write("a.dat", "(0 \"data\")\n(300 (3 2 1 0 0 1 1)\n(\n1234.5\n))\n");
  const CellMesh mesh = cells("a.cas",
                              "(0 \"case\")\n(2 3)\n(10 (0 1 4 0 3))\n(12 (0 1 1 0))\n(13 (0 1 4 0))\n"
                              "(10 (1 1 4 1 3)(\n0 0 0\n1 0 0\n0 1 0\n0 0 6\n))\n(12 (2 1 1 1 2))\n"
                              "(13 (3 1 4 3 3)(\n1 2 3 1 0\n1 4 2 1 0\n1 3 4 1 0\n2 4 3 1 0\n))\n"
                              "(39 (2 fluid gas)())\n(39 (3 wall walls)())\n");
  EXPECT_NEAR(volume(mesh), 1, 1e-15);
  EXPECT_EQ(mesh.cell_fields.at("TEMPERATURE"), std::vector<double>{1234.5});
}

}  // namespace
}  // namespace fulgor
