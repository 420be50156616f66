#include "dynamics/io/results/gltf.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <numeric>
#include <ostream>

#include "core/format.hpp"
#include "core/units.hpp"
#include "dynamics/io/results/shape_triangles.hpp"
#include "dynamics/world/vectors.hpp"
#include "io/stored/staged_files.hpp"

namespace fulgor::dynamics {
namespace {

/// Each body is a node with two channels, and viewers crawl with more. A pose takes 28 bytes.
constexpr std::size_t kMaxGltfBodies = 20'000;
constexpr std::uint64_t kMaxGltfPoses = 10'000'000;

struct GltfTrack {
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 4>> orientations;
};

/// glTF has y up.
Quaternion turn_upright(const Vector& gravity) {
  if (gravity == Vector{}) return kUnturned;
  const Point up = normalized(-to_point(gravity));
  if (up.y < -1 + 1e-12) return {1, 0, 0, 0};
  return to_quaternion(Rotation<double>{cross(up, Point{0, 1, 0}), 1 + up.y}.unit());
}

class GltfFile {
 public:
  explicit GltfFile(const Vector& gravity) {
    head_ = {{"asset", {{"version", "2.0"}, {"generator", "fulgor"}}}, {"scene", 0}};
    head_["scenes"][0]["nodes"][0] = 0;
    head_["nodes"][0] = {{"name", "world"}, {"rotation", turn_upright(gravity)}};
  }

  std::size_t add_mesh(const ShownBodies& bodies) {
    constexpr double kCreaseAngle = 20;  // Just over the turn between the facets of a round shape.
    const Surface surface = triangles_of(bodies.parts);
    const auto smoothed = smoothed_normals(surface.triangles, surface.vertices, kCreaseAngle);
    std::vector<std::array<float, 3>> positions, normals;
    const auto in_floats = [](Point p) { return std::array{float(p.x), float(p.y), float(p.z)}; };
    for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
      const auto corner = [&](std::size_t n) { return surface.vertices[surface.triangles[i].at(n)]; };
      const Point flat = normalized(cross(corner(1) - corner(0), corner(2) - corner(0)));
      for (std::size_t n = 0; n < 3; ++n) {
        positions.push_back(in_floats(corner(n)));
        normals.push_back(in_floats(std::isfinite(squared(smoothed[i].at(n))) ? smoothed[i].at(n) : flat));
      }
    }
    const std::size_t number = head_["meshes"].size();
    const auto wave = [&](double phase) { return 0.4 + 0.3 * std::cos(2.4 * double(number) + phase); };
    head_["materials"][number] = {
        {"doubleSided", true},
        {"pbrMetallicRoughness",
         {{"metallicFactor", 0},
          {"baseColorFactor", bodies.motion == Motion::fixed ? std::array{0.4, 0.4, 0.4, 1.0}
                                                             : std::array{wave(0), wave(2.1), wave(4.2), 1.0}}}}};
    head_["meshes"][number]["primitives"][0] = {
        {"attributes", {{"POSITION", add_floats(positions)}, {"NORMAL", add_floats(normals)}}}, {"material", number}};
    return number;
  }

  void add_body(const std::string& name, std::size_t mesh, const GltfTrack& track,
                const std::vector<std::array<float, 1>>& times) {
    const std::size_t node = head_["nodes"].size();
    head_["nodes"][0]["children"].push_back(node);
    head_["nodes"][node] = {
        {"name", name}, {"mesh", mesh}, {"translation", track.positions[0]}, {"rotation", track.orientations[0]}};
    const auto is_constant = [](const auto& values) {
      return std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end();
    };
    if (is_constant(track.positions) && is_constant(track.orientations)) return;
    if (!times_) times_ = add_floats(times);
    add_channel(node, "translation", add_floats(track.positions));
    add_channel(node, "rotation", add_floats(track.orientations));
  }

  void write(std::ostream& out) {
    head_["buffers"][0]["byteLength"] = bytes_.size();
    std::string text = head_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text.append((4 - text.size() % 4) % 4, ' ');
    const std::size_t size = 28 + text.size() + bytes_.size();
    if (size > std::numeric_limits<std::uint32_t>::max()) throw std::length_error("a .glb file holds at most 4 GB");
    const auto word = [](std::size_t value) {
      return std::string{char(value), char(value >> 8U), char(value >> 16U), char(value >> 24U)};
    };
    out << "glTF" << word(2) << word(size) << word(text.size()) << "JSON" << text << word(bytes_.size()) << "BIN"
        << '\0' << bytes_;
  }

 private:
  /// Returns their accessor.
  template <std::size_t kWidth>
  std::size_t add_floats(const std::vector<std::array<float, kWidth>>& rows) {
    constexpr int kFloatType = 5126;
    std::array<float, kWidth> least = rows.at(0), most = least;
    for (const auto& row : rows) {
      for (std::size_t i = 0; i < kWidth; ++i) {
        least[i] = std::min(least[i], row[i]);
        most[i] = std::max(most[i], row[i]);
      }
    }
    const std::size_t number = head_["accessors"].size(), size = std::span(rows).size_bytes();
    head_["bufferViews"][number] = {{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", size}};
    head_["accessors"][number] = {{"bufferView", number}, {"componentType", kFloatType},
                                  {"count", rows.size()}, {"type", kWidth == 1 ? "SCALAR" : formatted("VEC{}", kWidth)},
                                  {"min", least},         {"max", most}};
    bytes_.append(reinterpret_cast<const char*>(rows.data()), size);
    return number;
  }

  void add_channel(std::size_t node, const char* path, std::size_t values) {
    nlohmann::json& animation = head_["animations"][0];
    animation["name"] = "simulation";
    const std::size_t sampler = animation["samplers"].size();
    animation["samplers"][sampler] = {{"input", *times_}, {"output", values}};
    animation["channels"][sampler] = {{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}};
  }

  nlohmann::json head_;
  std::string bytes_;
  std::optional<std::size_t> times_;
};

void extend_track(GltfTrack& track, std::array<float, 3> position, std::array<float, 4> orientation, double metres) {
  for (float& along : position) along = float(along * metres);
  track.positions.push_back(position);
  // q and -q are one orientation, but not every player takes the short way from one frame to the next.
  if (!track.orientations.empty() &&
      std::inner_product(orientation.begin(), orientation.end(), track.orientations.back().begin(), 0.0F) < 0)
    for (float& part : orientation) part = -part;
  track.orientations.push_back(orientation);
}

}  // namespace

void check_fits_gltf(const RecordPlan& record, std::uint64_t steps) {
  const std::size_t bodies = record.bodies.size();
  if (bodies == 0 || bodies > kMaxGltfBodies)
    throw InputError("--gltf", formatted("the scene records {} bodies", bodies),
                     formatted("Choose 1 to {} with record.bodies or record.names", kMaxGltfBodies));
  if (const std::uint64_t frames = samples_in(steps, record.every); frames > kMaxGltfPoses / bodies)
    throw InputError("--gltf", formatted("the scene records {} frames of {} bodies", frames, bodies),
                     formatted("Keep to {} poses in all, with a larger record.every", kMaxGltfPoses));
}

void write_gltf(const Result& result, const HistorySource& history, const std::vector<ShownBodies>& shown,
                const Vector& gravity, const std::filesystem::path& file) {
  const std::vector<std::uint32_t>& recorded = result.record.bodies;
  std::vector<std::array<float, 1>> times;
  std::vector<GltfTrack> tracks(recorded.size());
  history([&](const History& stretch) {
    for (const std::uint64_t step : stretch.frames) times.push_back({float(result.time_of(step))});
    for (std::size_t row = 0; row < stretch.positions.size(); ++row)
      extend_track(tracks[row % tracks.size()], stretch.positions[row], stretch.orientations[row],
                   millimetres_in(result.units) / 1e3);
  });
  GltfFile gltf(gravity);
  std::size_t row = 0;
  for (const ShownBodies& bodies : shown) {
    const auto [first, count] = bodies.range;
    std::optional<std::size_t> mesh;
    for (; row < recorded.size() && recorded[row] < first + count; ++row) {
      if (!mesh) mesh = gltf.add_mesh(bodies);
      std::string name = bodies.name.empty() ? formatted("body.{}", recorded[row]) : bodies.name;
      if (!bodies.name.empty() && count > 1) name += formatted(".{}", recorded[row] - first);
      gltf.add_body(name, *mesh, tracks[row], times);
      tracks[row] = {};
    }
  }
  write_stream(file, [&](std::ostream& out) { gltf.write(out); });
}

}  // namespace fulgor::dynamics
