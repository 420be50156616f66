// Meshes: foreign files, CAD models through fulgor-convert, and fulgor's own stored data.
#include "io/mesh/mesh_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <numbers>
#include <random>
#include <set>
#include <thread>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/child_process.hpp"
#include "io/mesh/cad_file.hpp"
#include "io/mesh/mesh_placing.hpp"
#include "io/stored/stored_data.hpp"
#include "io/stored/zstd_file.hpp"
#include "optics/io/stored_data.hpp"
#include "support/converter.hpp"
#include "support/files.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

template <class T>
T read_stored(const fs::path& file, std::string_view named_at) {
  Diagnostics diagnostics;
  if constexpr (T data; std::is_same_v<T, Mesh>) {
    return read_stored_mesh(file, named_at, diagnostics);
  } else {
    optics::read_stored(file, named_at, data);
    return data;
  }
}
using std::numbers::pi;
using Triple = std::array<Vector, 3>;

Vector minus(const Vector& a, const Vector& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double inner(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double size_of(const Vector& v) { return std::sqrt(inner(v, v)); }
Vector twice_area(const Triple& p) { return MeshPlacement::cross(minus(p[1], p[0]), minus(p[2], p[0])); }

const MeshFace& face_of(const Mesh& mesh, std::size_t i) {
  return mesh.faces.at(mesh.face_of.empty() ? 0 : mesh.face_of.at(i));
}

Triple corners_of(const std::vector<Vector>& values, const std::array<std::uint32_t, 3>& triangle) {
  return {values.at(triangle[0]), values.at(triangle[1]), values.at(triangle[2])};
}

struct Measures {
  double volume = 0, area = 0;
  bool is_closed = true;  ///< Welded by exact position, each side is run through once each way.
};

Measures measure(const Mesh& mesh, int solid = 0) {
  Measures measures;
  std::set<std::pair<Vector, Vector>> sides;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (face_of(mesh, i).solid != solid) continue;
    const Triple p = corners_of(mesh.vertices, mesh.triangles[i]);
    measures.volume += inner(p[0], twice_area(p)) / 6;
    measures.area += size_of(twice_area(p)) / 2;
    for (int k = 0; k < 3; ++k)
      measures.is_closed &= p[k] != p[(k + 1) % 3] && sides.emplace(p[k], p[(k + 1) % 3]).second;
  }
  for (const auto& [from, to] : sides) measures.is_closed &= sides.contains({to, from});
  return measures;
}

template <class... Values>
std::string raw(Values... values) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  return bytes;
}

std::string utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, 0};
  return bytes;
}

// The corner of a cube of side 1.5, with a volume of 0.5625.
constexpr double kCornerVolume = 1.5 * 1.5 * 1.5 / 6;
constexpr std::array<std::array<float, 3>, 4> kPoints{{{0, 0, 0}, {1.5, 0, 0}, {0, 1.5, 0}, {0, 0, 1.5}}};
constexpr std::array<std::array<int, 3>, 4> kTriangles{{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};

std::string text_stl() {
  std::string text = "solid Corner piece\n";
  for (const auto& triangle : kTriangles) {
    text += "facet normal 0 0 1\nouter loop\n";
    for (const int i : triangle) text += formatted("vertex {} {} {}\n", kPoints[i][0], kPoints[i][1], kPoints[i][2]);
    text += "endloop\nendfacet\n";
  }
  return text + "endsolid\n";
}

std::string binary_stl() {
  std::string bytes = formatted("{:80}", "solid, as many binary files begin") + raw(4);
  for (const auto& [a, b, c] : kTriangles) bytes += raw(kPoints[3], kPoints[a], kPoints[b], kPoints[c], short{});
  return bytes;
}

std::string obj() { return "v 0 0 0\nv 1.5 0 0\nv 0 1.5 0\nv 0 0 1.5\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"; }

std::string ply_header(std::string_view format) {
  return formatted(
      "ply\nformat {} 1.0\ncomment by hand\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
      "property short quality\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n",
      format);
}

std::string text_ply() {
  return ply_header("ascii") + "0 0 0 7\n1.5 0 0 7\n0 1.5 0 7\n0 0 1.5 7\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
}

std::string binary_ply(bool is_big_endian = false) {
  std::string bytes = ply_header(is_big_endian ? "binary_big_endian" : "binary_little_endian");
  const auto add = [&](auto value) {
    bytes += raw(value);
    if (is_big_endian) std::reverse(bytes.end() - sizeof value, bytes.end());
  };
  for (const auto& point : kPoints) {
    std::ranges::for_each(point, add);
    add(short{7});
  }
  for (const auto& triangle : kTriangles) {
    add(char{3});
    std::ranges::for_each(triangle, add);
  }
  return bytes;
}

std::string gltf_data() { return raw(kPoints, kTriangles); }

/// Two copies of the corner, in two primitives. The second is moved, stretched and mirrored, by two nodes.
std::string gltf(const std::string& buffer = R"("uri": "corner.bin", )") {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
    "nodes": [{"name": "plain", "mesh": 0}, {"translation": [10, 0, 0], "children": [2]},
              {"scale": [-2, 1, 1], "mesh": 0}],
    "meshes": [{"name": "corner", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1},
                                                 {"attributes": {"POSITION": 0}, "indices": 2, "material": 0}]}],
    "materials": [{"name": "paint", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.21586, 0, 1]}}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5125, "count": 9, "type": "SCALAR"},
                  {"bufferView": 1, "byteOffset": 36, "componentType": 5125, "count": 3, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 48}],
    "buffers": [{)" +
         buffer + R"("byteLength": 96}]})";
}

std::string glb() {
  std::string text = gltf("");
  text.append(-text.size() % 4, ' ');
  return "glTF" + raw(2, int(28 + text.size() + 96), int(text.size())) + "JSON" + text + raw(96) +
         std::string("BIN", 4) + gltf_data();
}

class MeshFiles : public testing::Test {
 protected:
  MeshFiles() { folder_.write("corner.bin", gltf_data()); }

  Mesh read(const fs::path& file, std::optional<double> tolerance = {}) {
    diagnostics_ = {};
    return read_mesh(file, "scene.toml:3", {tolerance}, diagnostics_);
  }
  Mesh read(const std::string& name, const std::string& bytes) { return read(folder_.write(name, bytes)); }
  std::string refused(const std::string& name, const std::string& bytes) {
    return refusal([&] { read(name, bytes); });
  }

  static std::vector<std::pair<std::string, std::string>> samples() {
    return {{"text.stl", text_stl()},     {"binary.STL", binary_stl()},  {"a.obj", obj()},   {"text.ply", text_ply()},
            {"little.Ply", binary_ply()}, {"big.ply", binary_ply(true)}, {"a.gltf", gltf()}, {"a.glb", glb()}};
  }

  Scratch folder_;
  Diagnostics diagnostics_;
};

TEST_F(MeshFiles, TheStoredOnesHaveTheirKnownVolumesAndAreas) {
  SKIP_WITHOUT_DATA();
  for (const auto& [name, triangles, volume, area] : {std::tuple{"prism.stl", 8U, 1000.0, 682.843},
                                                      {"calibration_cube.stl", 260U, 7938.68, 2499.02},
                                                      {"objective_mount.stl", 1016U, 4249.13, 2722.95},
                                                      {"diamond.obj", 110U, 1.53216e6, 72478.0}}) {
    SCOPED_TRACE(name);
    const Mesh mesh = read(data_file("optics/cad") / name);
    const Measures measures = measure(mesh);
    EXPECT_EQ(mesh.triangles.size(), triangles);
    EXPECT_NEAR(measures.volume / volume, 1, 5e-6);  // Six figures are known.
    EXPECT_NEAR(measures.area / area, 1, 5e-6);
    EXPECT_TRUE(measures.is_closed);
    EXPECT_EQ(mesh.normals.empty(), std::string_view(name).ends_with("stl"));
    EXPECT_EQ(diagnostics_.all().size(), 0U);
  }
}

TEST_F(MeshFiles, EveryFormatGivesTheSameBody) {
  for (const auto& [name, bytes] : samples()) {
    SCOPED_TRACE(name);
    const Mesh mesh = read(name, bytes);
    EXPECT_DOUBLE_EQ(measure(mesh).volume, kCornerVolume);
    EXPECT_TRUE(measure(mesh).is_closed);
    EXPECT_EQ(mesh.unit_mm, name.starts_with("a.gl") ? 1000 : 0);
    EXPECT_EQ(mesh.faces[0].name + mesh.faces[0].color, "");
    EXPECT_TRUE(mesh.normals.empty() && !mesh.has_true_normals && diagnostics_.empty());
  }
}

TEST_F(MeshFiles, TextIsReadAsPeopleSaveIt) {
  for (const auto& [name, text] : {std::pair{"a.stl", text_stl()}, {"a.obj", obj()}, {"a.ply", text_ply()}}) {
    const std::string clean = stored_name(read(name, text));
    for (const std::string& saved :
         {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), replaced(text, "\n", " \n\n\t"),
          "\xEF\xBB\xBF" + text, replaced(text, "1.5", "1,5"), replaced(text, "1.5", "+15E-1")})
      EXPECT_EQ(stored_name(read(name, saved)), clean) << saved;
  }
  EXPECT_EQ(read("a.stl", utf16(replaced(text_stl(), "vertex", "VERTEX"))).faces[0].part, "Corner piece");
  EXPECT_DOUBLE_EQ(measure(read("a.obj", utf16(obj()))).volume, kCornerVolume);
  EXPECT_TRUE(mentions(refused("a.ply", utf16(text_ply())), {"UTF-16"}));
  EXPECT_TRUE(mentions(refused("a.gltf", utf16(gltf())), {"UTF-16"}));
}

TEST_F(MeshFiles, BinaryDataMayBeginLikeALineEnd) {
  for (const char first : {'\n', '\r', ' '}) {
    std::string bytes = binary_ply();
    bytes[ply_header("binary_little_endian").size()] = first;
    const Mesh mesh = read("a.ply", bytes);
    EXPECT_EQ(mesh.vertices[0][0], std::bit_cast<float>(int(first)));
    EXPECT_DOUBLE_EQ(measure(mesh).volume, kCornerVolume);
  }
}

TEST_F(MeshFiles, GltfNodesPlaceTheirMeshesAndAMirrorKeepsTheOutsideOut) {
  const Mesh mesh = read("a.gltf", gltf());
  ASSERT_EQ(mesh.faces.size(), 4U);
  EXPECT_EQ(mesh.faces[0].part, "plain");
  EXPECT_EQ(mesh.faces[3].part, "corner");
  EXPECT_EQ(mesh.faces[3].name, "paint");
  EXPECT_EQ(mesh.faces[3].color, "#ff8000");  // 128 in sRGB is 0.21586 of full light.
  EXPECT_DOUBLE_EQ(measure(mesh, 1).volume, 2 * kCornerVolume);
  EXPECT_TRUE(measure(mesh, 1).is_closed);
  EXPECT_GT(std::ranges::count(mesh.vertices, Vector{7, 0, 0}), 0);

  // With positions as normals, that of the corner (1.5, 0, 0) is +x, and its mirror image is -x.
  const Mesh shaded = read("a.gltf", replaced(replaced(gltf(), R"("POSITION": 0)", R"("POSITION": 0, "NORMAL": 0)"),
                                              R"("indices": 1})", R"("indices": 2})"));
  const auto corner = std::ranges::find(shaded.vertices, Vector{7, 0, 0}) - shaded.vertices.begin();
  EXPECT_EQ(shaded.normals.at(corner), (Vector{-1, 0, 0}));
}

TEST_F(MeshFiles, GltfHasRotationsMatricesStripsFansAndTwoKindsOfUri) {
  // A third of a turn about (1, 1, 1) takes x to y, so the mirrored corner (-3, 0, 0) goes to (10, -3, 0).
  for (const char* placement : {R"("translation": [10, 0, 0], "rotation": [0.5, 0.5, 0.5, 0.5])",
                                R"("matrix": [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 10, 0, 0, 1])"}) {
    const Mesh mesh = read("a.gltf", replaced(gltf(), R"("translation": [10, 0, 0])", placement));
    for (const Vector& corner : {Vector{10, -3, 0}, Vector{10, 0, 1.5}, Vector{11.5, 0, 0}})
      EXPECT_GT(std::ranges::count(mesh.vertices, corner), 0) << placement;
  }
  const auto second_triangle = [&](const std::string& mode) {
    const Mesh mesh = read("a.gltf", replaced(gltf(), R"("indices": 1)", R"("mode": )" + mode));
    return corners_of(mesh.vertices, mesh.triangles.at(1));
  };
  EXPECT_EQ(second_triangle("5"), (Triple{{{0, 1.5, 0}, {1.5, 0, 0}, {0, 0, 1.5}}}));
  EXPECT_EQ(second_triangle("6"), (Triple{{{0, 0, 0}, {0, 1.5, 0}, {0, 0, 1.5}}}));

  const std::string whole = stored_name(read("a.gltf", gltf()));
  folder_.write("my corner.bin", gltf_data());
  EXPECT_EQ(stored_name(read("a.gltf", gltf(R"("uri": "my%20corner.bin", )"))), whole);
  const std::string base64 = run_program("base64", {"-w0", folder_ / "corner.bin"}).output;
  const auto embedded = [](const std::string& data) { return gltf(R"("uri": "data:;base64,)" + data + R"(", )"); };
  EXPECT_EQ(stored_name(read("a.gltf", embedded(base64))), whole);
  EXPECT_TRUE(mentions(refused("a.gltf", embedded(base64.substr(8))), {"cut off"}));
}

TEST_F(MeshFiles, ASmallPartFarFromTheOriginKeepsItsDigits) {
  const Triple p{{{1e8 + 0.001, -7e7, 0.1}, {1e8 + 0.002, -7e7, 0.1}, {1e8 + 0.001, -7e7 + 0.001, 0.1}}};
  const auto rows = [&](const char* keyword) {
    std::string text;
    for (const auto& [x, y, z] : p) text += formatted("{}{} {} {}\n", keyword, x, y, z);
    return text;
  };
  const auto header = [](const char* format) {
    return replaced(replaced(ply_header(format), " 4\nproperty list", " 1\nproperty list"), "vertex 4", "vertex 3");
  };
  const auto plain = [&](const char* format) { return replaced(header(format), "property short quality\n", ""); };
  for (const auto& [name, bytes] :
       {std::pair{"a.obj", rows("v ") + "f 1 2 3\n"},
        {"a.stl", "solid\nfacet\n" + rows("vertex ") + "endfacet\nendsolid\n"},
        {"text.ply", plain("ascii") + rows("") + "3 0 1 2\n"},
        {"binary.ply", replaced(plain("binary_little_endian"), "float", "double") + raw(p, '\3', 0, 1, 2)}}) {
    const Mesh mesh = read(name, bytes);
    EXPECT_EQ(corners_of(mesh.vertices, mesh.triangles.at(0)), p) << name;
    EXPECT_TRUE(diagnostics_.empty()) << name;
  }
}

TEST_F(MeshFiles, FloatsThatAreFarFromTheirOriginWarnOfRounding) {
  const auto warnings_at = [&](float x) {
    read("far.stl", std::string(80, ' ') + raw(1, kPoints[0], x, 0.F, 0.F, x, 10.F, 0.F, x, 0.F, 10.F, short{}));
    return diagnostics_;
  };
  EXPECT_TRUE(warnings_at(3000).empty());
  EXPECT_TRUE(any_mentions(warnings_at(1e8), {"far.stl", "may be off by 6", "about its middle"}));
}

TEST_F(MeshFiles, AVertexThatIsWrittenTwiceWithRoundingErrorsIsWelded) {
  for (const double x : {0.0, 1e6}) {
    const std::string text = formatted(
        "v {0} 0 0\nv {1} 0 0\nv {0} 1.5 0\nv {0} 0 1.5\nv {2} 0 0\nv 99 99 99\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 5 3 4\n",
        x, x + 1.5, std::nextafter(x + 1.5, 0.0));
    const Mesh mesh = read("a.obj", text);
    EXPECT_TRUE(measure(mesh).is_closed) << x;
    EXPECT_EQ(std::set(mesh.vertices.begin(), mesh.vertices.end()).size(), 4U);  // No face uses the last.
  }
}

TEST_F(MeshFiles, ObjObjectsAreSolidsAndGroupsAreFaces) {
  folder_.write("my paints.mtl", "newmtl red\nKd 1 0 0.2\nnewmtl bare\n");
  const Mesh mesh = read("a.obj",
                         "mtllib my paints.mtl\nv 0 0 0\nv 1.5 0 0\nv 0 1.5 0\nv 0 0 1.5\no first\n"
                         "g base\nf 1 3 2\ng sides\nusemtl red\nf 1/1 2/1 4/1\nf -4 \\\n -1 -2 # A remark.\n"
                         "g base\nusemtl\nf 2 3 4\no second\nusemtl bare\nf 1 2 3\nl 1 2\n");
  std::string faces;
  for (const auto& [name, part, color, solid] : mesh.faces)
    faces += formatted("{} {} {} {};", name, part, color, solid);
  EXPECT_EQ(faces, "base first  0;sides first #ff0033 0;bare second  1;");
  EXPECT_EQ(mesh.face_of, (std::vector<std::uint32_t>{0, 1, 1, 0, 2}));
  EXPECT_DOUBLE_EQ(measure(mesh).volume, kCornerVolume);
  read("a.obj", "mtllib gone.mtl\n" + obj());
  EXPECT_TRUE(any_mentions(diagnostics_, {"gone.mtl", "colours"}));
}

TEST_F(MeshFiles, PlyGivesNormalsAndAColourThatAllVerticesHave) {
  const std::string text =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\n"
      "property float nx\nproperty float ny\nproperty float nz\nproperty uchar red\nproperty uchar green\n"
      "property uchar blue\nelement face 1\nproperty list uint8 uint32 vertex_index\nelement edge 1\nproperty int a\n"
      "end_header\n0 0 0 0 3 4 255 16 0\n1 0 0 0 0 1 255 16 0\n0 1 0 0 0 1 255 16 0\n3 0 1 2\n5\n";
  const Mesh mesh = read("a.ply", text);
  EXPECT_EQ(mesh.normals.at(0), (Vector{0, 0.6, 0.8}));
  EXPECT_EQ(mesh.faces[0].color, "#ff1000");
  EXPECT_EQ(read("a.ply", replaced(text, "4 255", "4 0")).faces[0].color, "");
  EXPECT_TRUE(read("a.ply", replaced(text, "0 3 4", "0 0 0")).normals.empty());
  EXPECT_TRUE(any_mentions(diagnostics_, {"no normal"}));
}

TEST_F(MeshFiles, ConcavePolygonsAreCutWithoutOverlapOrGap) {
  // An L of area 3, with a corner in the middle of a straight side, drawn out by 1 along each axis in turn.
  const std::vector<std::array<int, 2>> outline{{2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}, {1, 0}, {2, 0}};
  for (int axis = 0; axis < 3; ++axis) {
    std::string text;
    for (const int height : {0, 1}) {
      for (const auto& [x, y] : outline) {
        const std::array point{x, y, height};
        text += formatted("v {} {} {}\n", point[axis], point[(axis + 1) % 3], point[(axis + 2) % 3]);
      }
    }
    text += "f 7 6 5 4 3 2 1\nf 8 9 10 11 12 13 14\n";
    for (int i = 1; i <= 7; ++i) text += formatted("f {} {} {} {}\n", i, i % 7 + 1, i % 7 + 8, i + 7);
    const Measures measures = measure(read("a.obj", text));
    EXPECT_NEAR(measures.volume, 3, 1e-12);
    EXPECT_NEAR(measures.area, 14, 1e-12);
    EXPECT_TRUE(measures.is_closed);
  }
}

TEST_F(MeshFiles, APolygonsTrianglesHaveItsArea) {
  using Outline = std::vector<std::array<double, 2>>;
  const auto area_of = [&](const Outline& outline) {
    std::string text, face = "f";
    for (int i = 0; const auto& [x, y] : outline) {
      text += formatted("v {} {} {}\n", x, 0.6 * y, 0.8 * y);
      face += formatted(" {}", ++i);
    }
    return measure(read("a.obj", text + face + "\n")).area;
  };
  // A dart, from each of its corners; a square with a hole that a doubled edge reaches; a repeated corner.
  Outline dart{{0, 0}, {2, 1}, {0, 2}, {1, 1}};
  for (int i = 0; i < 4; ++i, std::ranges::rotate(dart, dart.begin() + 1)) EXPECT_NEAR(area_of(dart), 1, 1e-12);
  EXPECT_NEAR(area_of({{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}), 8, 1e-12);
  EXPECT_NEAR(area_of({{0, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {1, 1}, {0, 2}}), 3, 1e-12);
  EXPECT_TRUE(diagnostics_.empty());

  // Stars with random radii, and bars of whole heights, which have many corners in a line.
  std::mt19937 random(1);
  for (int count = 5; count < 100; ++count) {
    Outline star, bars{{0, 0}, {double(count), 0}};
    for (int i = 0; i < count; ++i) {
      const double radius = 1 + double(random() % 1000) / 100, height = 1 + double(random() % 4);
      star.push_back({radius * std::cos(2 * pi * i / count), radius * std::sin(2 * pi * i / count)});
      bars.insert(bars.end(), {{double(count - i), height}, {double(count - i - 1), height}});
    }
    for (const Outline& outline : {star, bars}) {
      double shoelace = 0;
      for (auto last = outline.back(); const auto& next : outline) {
        shoelace += (last[0] * next[1] - last[1] * next[0]) / 2;
        last = next;
      }
      EXPECT_NEAR(area_of(outline), shoelace, 1e-9) << count;
      EXPECT_TRUE(diagnostics_.empty()) << count;
    }
  }
  area_of({{0, 0}, {3, 3}, {3, 0}, {0, 1}});
  EXPECT_TRUE(any_mentions(diagnostics_, {"a.obj", "cross themselves"}));
}

TEST_F(MeshFiles, FaultsAreNamed) {
  EXPECT_TRUE(mentions(refused("a.3ds", ""), {"scene.toml:3", ".stl"}));
  EXPECT_TRUE(mentions(refusal([&] { read(folder_ / "gone.stl"); }), {"scene.toml:3", "gone.stl"}));
  EXPECT_TRUE(mentions(refused("a.obj", ""), {"no triangles"}));
  EXPECT_TRUE(mentions(refused("a.obj", obj() + "f 1 2 5\n"), {"a.obj:9", "vertex 5"}));
  EXPECT_TRUE(mentions(refused("a.obj", "v 1 nan 0\n" + obj()), {"a.obj:1", "finite"}));
  EXPECT_TRUE(mentions(refused("a.ply", replaced(text_ply(), "3 1 2 3", "3 1 2 4")), {"vertex 4"}));
  EXPECT_TRUE(mentions(refused("a.ply", replaced(binary_ply(), "face 4", "face 99999999")), {"cut off after 4"}));
  EXPECT_TRUE(mentions(refused("a.ply", replaced(text_ply(), "face 4", "face 3")), {"more than its header"}));
  EXPECT_TRUE(mentions(refused("a.stl", binary_stl().substr(0, 234)), {"4 triangles", "cut off"}));
  EXPECT_TRUE(mentions(refused("a.stl", replaced(binary_stl(), raw(1.5F), raw(INFINITY))), {"not finite"}));
  EXPECT_TRUE(mentions(refused("a.gltf", replaced(gltf(), "[2]", "[1]")), {"two parents"}));
  EXPECT_TRUE(mentions(refused("a.gltf", replaced(gltf(), R"("count": 4)", R"("count": 4000000000)")), {"not fit"}));
  EXPECT_TRUE(mentions(refused("a.gltf", replaced(gltf(), R"("count": 4)", R"("count": 3)")), {"a.gltf"}));
  EXPECT_TRUE(mentions(refused("a.gltf", replaced(gltf(), "corner.bin", "gone.bin")), {"gone.bin", "missing"}));
  EXPECT_TRUE(mentions(refused("a.gltf", std::string(100'000, '[') + std::string(100'000, ']')), {"nested"}));
  fs::resize_file(folder_.write("huge.stl", ""), kLargestMeshFile + 1);
  EXPECT_TRUE(mentions(refusal([&] { read(folder_ / "huge.stl"); }), {"limit"}));
}

TEST_F(MeshFiles, NoCutLosesTrianglesInSilence) {
  for (auto [name, bytes] : samples()) {
    if (name == "a.obj") bytes.insert(0, "# Faces: 4\n");  // Without it, a cut between lines leaves a valid file.
    const std::string whole = stored_name(read(name, bytes));
    for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / 200) {
      try {
        const Mesh mesh = read(name, bytes.substr(0, size));
        EXPECT_TRUE(stored_name(mesh) == whole || any_mentions(diagnostics_, {"cut off"})) << name << " " << size;
      } catch (const InputError& error) {
        EXPECT_TRUE(mentions(error.what(), {name}));
      }
    }
  }
}

TEST_F(MeshFiles, ADamagedOneGivesAnErrorOrAValidMesh) {
  std::mt19937 random(1);
  auto files = samples();
  write_stored(read("a.gltf", gltf()), folder_ / "a.mesh.zst");
  files.emplace_back("a.mesh.zst", contents(folder_ / "a.mesh.zst"));
  for (const auto& [name, whole] : files) {
    for (int trial = 0; trial < 150; ++trial) {
      std::string bytes = whole;
      const std::size_t at = random() % bytes.size();
      if (trial % 3 == 0) bytes[at] = char(random());
      if (trial % 3 == 1) bytes[at] = "0123456789-. \n"[random() % 14];
      if (trial % 3 == 2) bytes.replace(at, random() % 12, whole, random() % whole.size(), random() % 12);
      try {
        const Mesh mesh = read(name, bytes);
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
          EXPECT_TRUE(std::isfinite(size_of(twice_area(corners_of(mesh.vertices, mesh.triangles[i])))) &&
                      face_of(mesh, i).solid >= 0);
      } catch (const InputError& error) {
        EXPECT_TRUE(mentions(error.what(), {name}));
      }
    }
  }
}

TEST(StoredData, ComesBackBitForBit) {
  const Scratch folder;
  const Mesh mesh{.vertices{{0.1, -0.0, 1e-300}, {1, 2, 3}, {4, 5, pi}},
                  .normals{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                  .triangles{{0, 1, 2}, {2, 1, 0}},
                  .faces{{"top", "\xD8 3 mm", "#102030", 0}, {.solid = 7}},
                  .face_of{1, 0},
                  .unit_mm = 25.4 / 3,
                  .has_true_normals = true};
  write_stored(mesh, folder / "a");
  const auto copy = read_stored<Mesh>(folder / "a", "");
  EXPECT_TRUE(copy.vertices == mesh.vertices && copy.normals == mesh.normals && copy.triangles == mesh.triangles);
  EXPECT_TRUE(copy.face_of == mesh.face_of && copy.unit_mm == mesh.unit_mm && copy.has_true_normals);
  EXPECT_TRUE(copy.faces[0].name == "top" && copy.faces[0].part == "\xD8 3 mm" && copy.faces[0].color == "#102030");
  EXPECT_EQ(copy.faces[1].solid, 7);
  EXPECT_EQ(stored_name(copy), stored_name(mesh));

  optics::RaySet rays{.rays{300'000, {{1, 2, 3}, {0, 0, 1}, 0.5, 550}}, .flux = 0.1, .is_luminous = true};
  rays.rays.back().flux = 2;
  rays.spectrum = {{400, 1}, {700, 0.3}};
  write_stored(rays, folder / "b");
  auto other = read_stored<optics::RaySet>(folder / "b", "");
  ASSERT_EQ(other.rays.size(), rays.rays.size());
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(other.rays)), std::as_bytes(std::span(rays.rays))));
  EXPECT_TRUE(other.flux == 0.1 && other.is_luminous && other.spectrum == rays.spectrum);
  other.is_luminous = false;
  EXPECT_NE(stored_name(other), stored_name(rays));

  const optics::Picture picture{3, 2, {1, 2, 3, 4, 5, 6}};
  write_stored(picture, folder / "c");
  const auto again = read_stored<optics::Picture>(folder / "c", "");
  EXPECT_TRUE(again.columns == 3 && again.rows == 2 && again.values == picture.values);
  EXPECT_NE(stored_name(optics::Picture{2, 3, picture.values}), stored_name(picture));
  EXPECT_EQ(stored_name(mesh).substr(32) + stored_name(rays).substr(32) + stored_name(picture).substr(32),
            ".mesh.zst.rays.zst.image.zst");
}

TEST(StoredData, Format1IsLaidOutAsDocumentedAndOthersAreRefused) {
  const Scratch folder;
  const auto file = [&](const std::string& head, const std::string& arrays) {
    const std::string bytes = raw(std::uint64_t(head.size())) + head + arrays;
    write_zstd_file(folder / "a", {std::as_bytes(std::span(bytes))});
    return folder / "a";
  };
  const std::string head = R"({"format": 1, "kind": "mesh", "unit_mm": 1, "has_true_normals": false, "vertices": 3,
                               "normals": 0, "triangles": 1, "face_of": 0, "faces": 1, "labels": 5})";
  const std::string arrays = raw(0., 0., 0., 2., 0., 0., 0., 3., 0.) + raw(0, 1, 2) + raw(4, 2, 3, 0) + "upcap";
  const auto mesh = read_stored<Mesh>(file(head, arrays), "");
  EXPECT_EQ(measure(mesh, 4).area, 3);
  EXPECT_EQ(mesh.faces[0].part, "cap");
  const std::string rays = R"({"format": 1, "kind": "rays", "flux": 2, "is_luminous": true, "rays": 1, "spectrum": 1})";
  const auto set = read_stored<optics::RaySet>(file(rays, raw(1.F, 2.F, 3.F, 0.F, 0.F, 1.F, 4.F, 5.F, 550., 1.)), "");
  EXPECT_TRUE(set.rays.at(0).position[2] == 3 && set.rays[0].flux == 4 && set.spectrum.at(0)[0] == 550);
  const std::string image = R"({"format": 1, "kind": "image", "columns": 2, "rows": 1, "values": 2})";
  EXPECT_EQ(read_stored<optics::Picture>(file(image, raw(1.F, 2.F)), "").values.at(1), 2);

  const auto refused = [&](const fs::path& path) { return refusal([&] { read_stored<Mesh>(path, "scene.toml:3"); }); };
  EXPECT_TRUE(mentions(refused(folder / "gone"), {"scene.toml:3", "no file"}));
  EXPECT_TRUE(mentions(refused(file(replaced(head, R"(t": 1)", R"(t": 3)"), arrays)), {"format 3", "later"}));
  EXPECT_TRUE(mentions(refused(file(image, "")), {"image", ".mesh.zst"}));
  EXPECT_TRUE(mentions(refused(file(replaced(head, ": 3", ": 150000000"), arrays)), {"damaged", "too short"}));
  EXPECT_TRUE(mentions(refused(file(head, replaced(arrays, raw(1, 2), raw(1, 3)))), {"damaged"}));
  EXPECT_TRUE(mentions(refused(file(head, arrays + " ")), {"damaged"}));
}

class CadCache : public MeshFiles {
 protected:
  /// It plays the converter, and counts its runs.
  void stand_in(const std::string& commands) {
    const auto file =
        folder_.write("stand in", "#!/bin/sh\ncd \"$(dirname \"$0\")\"\nprintf x >>runs\n" + commands + "\n");
    fs::permissions(file, fs::perms::owner_all);
  }
  void working_stand_in() {
    write_stored(read("a.obj", obj()), folder_ / "made", Diagnostics::of_lines({"A doubt."}, {}));
    stand_in("cp made \"$3\"");
  }
  [[nodiscard]] std::size_t runs() const { return contents(folder_ / "runs").size(); }

  Setting cache_{"FULGOR_CACHE", folder_ / "cache"};
  Setting converter_{"FULGOR_CONVERT", folder_ / "stand in"};
};

TEST_F(CadCache, IsKeyedByContentAndToleranceAndMendsItself) {
  working_stand_in();
  const Mesh first = read("$(a) 'b'.step", "model");
  EXPECT_EQ(stored_name(read("renamed.STP", "model")), stored_name(first));
  EXPECT_EQ(runs(), 1U);
  EXPECT_TRUE(any_mentions(diagnostics_, {"renamed.STP", "4 triangles", "0.01 mm"}));
  EXPECT_TRUE(any_mentions(diagnostics_, {"renamed.STP: A doubt."}));

  const fs::path entry = *fs::directory_iterator(folder_ / "cache/meshes");
  fs::resize_file(entry, fs::file_size(entry) - 1);
  for (int i = 0; i < 2; ++i) EXPECT_EQ(stored_name(read("a.step", "model")), stored_name(first));
  EXPECT_EQ(runs(), 2U);
  read(folder_ / "a.step", 0.1);
  read("a.step", "another model");
  EXPECT_EQ(runs(), 4U);
  fs::remove(folder_ / "stand in");
  EXPECT_EQ(read("a.step", "model").triangles.size(), 4U);
}

TEST_F(CadCache, MayBeSharedOrUnwritable) {
  working_stand_in();
  const fs::path file = folder_.write("a.step", "model");
  const auto read_alone = [&] {
    Diagnostics diagnostics;
    EXPECT_EQ(read_mesh(file, "", {}, diagnostics).triangles.size(), 4U);
  };
  {
    const std::array readers{std::jthread(read_alone), std::jthread(read_alone), std::jthread(read_alone)};
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_ / "cache/meshes"), {}), 1);
  const Setting under_a_file("FULGOR_CACHE", file / "cache");
  read_alone();
}

TEST_F(CadCache, AConverterThatIsMissingCrashesOrFailsIsReported) {
  EXPECT_TRUE(mentions(refused("a.step", "model"), {"scene.toml:3", "--convert", "another machine"}));
  stand_in("echo half >\"$3\"; kill -KILL $$");
  EXPECT_TRUE(mentions(refused("a.step", "model"), {"crashed with signal 9", "a.step"}));
  stand_in("echo noise; echo 'a.step: it is bad. Mend it.' >&2; exit 2");
  EXPECT_EQ(refused("a.step", "model"), "scene.toml:3: a.step: it is bad. Mend it.");
  stand_in("echo 'no library' >&2; exit 127");
  EXPECT_TRUE(mentions(refused("a.step", "model"), {"status 127", "no library"}));
  stand_in("true");
  EXPECT_TRUE(mentions(refused("a.step", "model"), {"wrote no mesh"}));
  EXPECT_TRUE(mentions(refusal([&] { read(folder_ / "a.step", 1e-12); }), {"1e-12 mm"}));
  EXPECT_EQ(runs(), 4U);
}

class CadFiles : public MeshFiles {
 protected:
  void SetUp() override { skip_without_converter(); }

  static fs::path converter() { return converter_program(); }
  static fs::path stored(const char* name) { return project_folder() / "tests/stored" / name; }

  /// Chords lie within the tolerance of the surface, which bounds the volume's error.
  static void expect_solid(const Mesh& mesh, int solid, double volume, double tolerance = 0.01) {
    const Measures measures = measure(mesh, solid);
    EXPECT_TRUE(measures.is_closed) << solid;
    EXPECT_NEAR(measures.volume, volume, tolerance * measures.area) << solid;
  }

  /// The largest that `error(corners, normals)` is for the triangles of a solid.
  template <class Error>
  static double worst(const Mesh& mesh, int solid, Error error) {
    double most = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      if (face_of(mesh, i).solid != solid) continue;
      const double value =
          error(corners_of(mesh.vertices, mesh.triangles[i]), corners_of(mesh.normals, mesh.triangles[i]));
      most = std::max(most, std::isnan(value) ? INFINITY : value);
    }
    return most;
  }

  Setting cache_{"FULGOR_CACHE", folder_ / "cache"};
};

TEST_F(CadFiles, TheStoredOnesGiveClosedSolidsWithAllTheirFaces) {
  SKIP_WITHOUT_DATA();
  for (const auto& [name, faces, solids] : {std::tuple{"grating_holder", 27U, 1},
                                            {"camera_bracket", 32U, 1},
                                            {"sample_cup", 29U, 1},
                                            {"sample_cup_assembly", 62U, 3}}) {
    SCOPED_TRACE(name);
    const Mesh mesh = read(data_file(formatted("optics/cad/{}.step", name)));
    EXPECT_EQ(mesh.faces.size(), faces);
    EXPECT_EQ(std::set(mesh.face_of.begin(), mesh.face_of.end()).size(), faces);
    EXPECT_EQ(mesh.faces.back().solid, solids - 1);
    EXPECT_EQ(diagnostics_.all().size(), 1U) << diagnostics_.all().back().text();
    for (int solid = 0; solid < solids; ++solid) {
      const Measures measures = measure(mesh, solid);
      EXPECT_TRUE(measures.is_closed && measures.volume > 0);
      const auto faces_inwards = [](const Triple& p, const Triple& n) { return -inner(twice_area(p), n[0]); };
      EXPECT_LT(worst(mesh, solid, faces_inwards), 1e-12);  // Three corners in a line have an area of rounding alone.
    }
    if (solids == 1) continue;
    std::map<std::string, std::string> colors;
    for (const MeshFace& face : mesh.faces) colors[face.part] = face.color;
    EXPECT_EQ(colors.at("2021-10 - COUPELLE"), "#d7d0c0");
    EXPECT_TRUE(colors.size() == 3 && colors.contains("SM05RR") && colors.contains("PP58.1"));
  }
}

TEST_F(CadFiles, TheBarrelHasItsPartsTrueNormalsAndChordsWithinTheTolerance) {
  for (const double tolerance : {0.01, 0.001}) {
    const Mesh mesh = read(example("barrel.step"), tolerance);
    ASSERT_EQ(mesh.faces.size(), 8U);
    EXPECT_TRUE(mesh.unit_mm == 1 && mesh.has_true_normals);
    EXPECT_EQ(mesh.faces[0].part + mesh.faces[0].color, "barrel#303030");
    EXPECT_EQ(mesh.faces[7].part + mesh.faces[7].color, "hood#2050a0");
    expect_solid(mesh, 0, pi * (15 * 15 - 13 * 13) * 24, tolerance);
    expect_solid(mesh, 1, 2 * pi * 16.5 * 20, tolerance);  // By Pappus.
    const auto normal_error = [](const Triple& p, const Triple& n) {
      const double radius = std::hypot(p[0][0], p[0][1]), signed_radius = radius > 14 ? 15 : -13;
      const bool is_end = p[0][2] == p[1][2] && p[0][2] == p[2][2];
      return size_of(minus(n[0], is_end ? Vector{0, 0, p[0][2] > 0 ? 1.0 : -1.0}
                                        : Vector{p[0][0] / signed_radius, p[0][1] / signed_radius, 0}));
    };
    EXPECT_LT(worst(mesh, 0, normal_error), 1e-9);
    const double gap = worst(mesh, 0, [](const Triple& p, const Triple& n) {
      double most = 0;
      for (int i = 0; i < 3 && std::abs(n[0][2]) < 0.5; ++i) {
        const Vector &a = p[i], &b = p[(i + 1) % 3];
        most = std::max(most, std::hypot(a[0], a[1]) - std::hypot(a[0] + b[0], a[1] + b[1]) / 2);
      }
      return most;
    });
    EXPECT_TRUE(gap <= tolerance && gap > tolerance / 10) << gap;
  }
}

// In inches: a ball of diameter 1 at the origin; two copies of a cone of diameter and height 1, at x = 2 with its apex
// up and at x = 4 with it down; and the ball as a B-spline surface, at x = -2.
TEST_F(CadFiles, InchesCopiesPolesAndApexes) {
  constexpr double kRadius = 12.7, kTolerance = 0.05;
  const Mesh mesh = read(stored("poles_inches.step"), kTolerance);
  ASSERT_EQ(mesh.faces.size(), 6U);
  EXPECT_EQ(diagnostics_.all().size(), 1U) << diagnostics_.all().back().text();
  std::string faces;
  for (const MeshFace& face : mesh.faces) faces += formatted("{} {} {};", face.solid, face.part, face.color);
  EXPECT_EQ(faces, "0 ball #ff0000;1 cone #00ff00;1 cone #0000ff;2 cone #00ff00;2 cone #0000ff;3 spline ball ;");
  for (const auto& [solid, centre] : {std::pair{0, Vector{}}, {3, {-50.8, 0, 0}}}) {
    expect_solid(mesh, solid, 4 * pi * std::pow(kRadius, 3) / 3, kTolerance);
    const auto normal_error = [&](const Triple& p, const Triple& n) {
      double most = 0;
      for (int i = 0; i < 3; ++i)
        most += size_of(minus(n[i], MeshPlacement::combined({minus(p[i], centre)}, {1 / kRadius})));
      return most;
    };
    EXPECT_LT(worst(mesh, solid, normal_error), 1e-6);
    const auto gap = [&](const Triple& p, const Triple&) {
      double most = 0;
      for (const Vector& weights : {Vector{1. / 3, 1. / 3, 1. / 3}, {0.5, 0.5, 0}, {0, 0.5, 0.5}, {0.5, 0, 0.5}})
        most = std::max(most, kRadius - size_of(minus(MeshPlacement::combined(p, weights), centre)));
      return most;
    };
    EXPECT_LE(worst(mesh, solid, gap), kTolerance);
  }
  for (const auto& [solid, x, up] : {std::tuple{1, 50.8, 1.0}, {2, 101.6, -1.0}}) {
    expect_solid(mesh, solid, 2 * pi * std::pow(kRadius, 3) / 3, kTolerance);
    const auto normal_error = [&](const Triple& p, const Triple& n) {
      if (n[0][2] * up < -0.99) return 0.0;  // The base.
      double most = 0;
      for (int i = 0; i < 3; ++i)  // It leans as the cone does, and is square to the line from the apex.
        most += std::abs(n[i][2] * up - 1 / std::sqrt(5)) + std::abs(inner(n[i], minus(p[i], {x, 0, 25.4 * up})));
      return inner(n[0], n[1]) > 0.95 && inner(n[0], n[2]) > 0.95 ? most : 1;
    };
    EXPECT_LT(worst(mesh, solid, normal_error), 1e-6);
  }
}

// Loose faces, in inches: a rod of radius 5 mm and length 20 mm, and a ball of radius 4 mm.
/// Unit cubes in a row along x, each a group of six bilinear surfaces.
std::string iges_cubes(int count) {
  std::string directory, parameters;
  int entities = 0, lines = 0;
  const auto add = [&](int type, int form, const std::vector<std::string>& rows) {
    const int place = 2 * entities++ + 1;
    directory +=
        formatted("{0:8}{1:8}{2:8}{2:8}{2:8}{2:8}{2:8}{2:8}00000000D{3:7}\n{0:8}{2:8}{2:8}{4:8}{5:8}{6:32}D{7:7}\n",
                  type, lines + 1, 0, place, rows.size(), form, "", place + 1);
    for (const std::string& row : rows) parameters += formatted("{:64}{:8}P{:7}\n", row, place, ++lines);
    return place;
  };
  for (int cube = 0; cube < count; ++cube) {
    std::string members;
    for (int face = 0; face < 6; ++face) {
      std::string corners;
      for (int corner = 0; corner < 4; ++corner) {
        std::array at{face % 2, corner % 2, corner / 2};
        std::ranges::rotate(at, at.begin() + face / 2);
        corners += formatted("{},{},{},", at[0] + cube, at[1], at[2]);
      }
      members +=
          formatted(",{}", add(128, 0, {"128,1,1,1,1,0,0,1,0,0,0,0,1,1,0,0,1,1,1,1,1,1,", corners + "0,1,0,1;"}));
    }
    add(402, 7, {formatted("402,6{};", members)});
  }
  return formatted("{:72}S      1\n{:72}G      1\n{}{}{:72}T      1\n", "",
                   ",,,,,,32,38,6,308,15,,1.,2,2HMM,1,1.,,1E-7,9.;", directory, parameters,
                   formatted("S      1G      1D{:7}P{:7}", 2 * entities, lines));
}

TEST_F(CadFiles, IgesSolidsThatTouchAreSewnByTheirGroups) {
  const Mesh mesh = read(folder_.write("cubes.igs", iges_cubes(3)));
  for (int solid = 0; solid < 3; ++solid) expect_solid(mesh, solid, 1);
}

TEST_F(CadFiles, IgesFacesAreSewnIntoSolids) {
  const Mesh mesh = read(stored("rod_inches.igs"));
  ASSERT_EQ(mesh.faces.size(), 4U);
  EXPECT_EQ(diagnostics_.all().size(), 1U) << diagnostics_.all().back().text();
  EXPECT_EQ(mesh.faces[0].part + mesh.faces[0].color, "rods#ff8000");
  expect_solid(mesh, 0, pi * 25 * 20);
  expect_solid(mesh, 1, 4 * pi * 64 / 3);
}

TEST_F(CadFiles, TheConverterEndsWithItsParent) {
  // It waits for ever to read a pipe that nobody writes. `cat` returns when no process holds its input open.
  const std::string script =
      formatted("cd {} && mkfifo in.step && sh -c \"{} in.step -o a.mesh.zst & sleep 0.5\" | timeout 60 cat",
                shell_word(folder_.path().string()), shell_word(converter().string()));
  EXPECT_EQ(run_program("/bin/sh", {"-c", script}).status, 0);
}

TEST_F(CadFiles, BadInputIsRefusedWithStatus2) {
  const std::string step = contents(example("barrel.step")), iges = contents(stored("rod_inches.igs"));
  EXPECT_TRUE(mentions(refused("a.step", step.substr(0, step.size() / 2)), {"scene.toml:3", "a.step", "cut off"}));
  EXPECT_TRUE(mentions(refused("a.igs", iges.substr(0, iges.size() - 81)), {"cut off"}));
  EXPECT_TRUE(mentions(refused("a.step", replaced(step, "CONICAL_SURFACE", "COMICAL_SURFACE")), {"cannot be read"}));
  EXPECT_TRUE(mentions(refusal([&] { read(stored("poles_inches.step"), 1e-4); }), {"too many triangles", "or more"}));
  const fs::path barrel = example("barrel.step"), out = folder_ / "a.mesh.zst";
  for (const std::vector<fs::path>& words : {std::vector<fs::path>{barrel},
                                             {barrel, "-o", out, "--tolerance", "fine"},
                                             {barrel, "-o", folder_ / "gone/a.mesh.zst"}})
    EXPECT_EQ(run_program(converter(), words).status, 2);
  EXPECT_EQ(run_program(converter(), {barrel, "-o", out}).status, 0);
  EXPECT_EQ(stored_name(read(out)), stored_name(read(barrel)));
}

}  // namespace
}  // namespace fulgor
