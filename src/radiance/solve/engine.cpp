#include "radiance/solve/engine.hpp"

#include <algorithm>
#include <cstring>

#include "core/format.hpp"
#include "radiance/kernels.hpp"
#include "radiance/solve/space_rows.hpp"

namespace fulgor::radiance {
namespace {

/// The most steps of one ray. A ray is one item, so this bounds by how much a launch can overrun its slice.
constexpr int kMaxSteps = 1 << 20;

double step_span(const Model& model) { return std::sqrt(12 * model.settings.step_error); }

/// The largest change of ln(Planck radiance) in one step. A parabola follows more of it than a line does, and stays
/// positive up to 1.
double largest_rise(const Model& model) { return min(2.5 * step_span(model), 1.0); }

/// What the kernels are compiled for: the species from the spectral tables, and the kinds of volume from the model.
Mixture mixture_of(const Model& model, const SpectralLayout& layout) {
  Mixture mixture = layout.mixture;
  mixture.cells = std::ranges::count(model.bodies, Form::cells, &GasBody::form) > 0;
  mixture.gradients = std::ranges::any_of(model.bodies, &GasBody::is_graded);
  return mixture;
}

/// Packs of one ray that neighbouring lanes take: all of them if they are few, or else one cache line.
u32 packs_together(u32 packs) { return packs <= 32 ? packs : 8; }

u32 packs_for(std::size_t points) {
  const auto packs = u32((points + kPack - 1) / kPack);
  return (packs + packs_together(packs) - 1) / packs_together(packs) * packs_together(packs);
}

/// Rows of `columns` values, each filled up with `filler` to `packs`.
template <class Real, class Value>
std::vector<Pack<Real>> in_packs(const std::vector<Value>& values, std::size_t columns, std::size_t packs,
                                 Real filler) {
  const std::size_t rows = values.size() / columns;
  std::vector<Pack<Real>> packed(rows * packs, {{filler, filler, filler, filler}});
  for (std::size_t row = 0; row < rows; ++row)
    for (std::size_t i = 0; i < columns; ++i)
      packed[row * packs + i / kPack].of[i % kPack] = Real(values[row * columns + i]);
  return packed;
}

template <class Real>
class EngineIn final : public Engine {
 public:
  EngineIn(const Model& model, const SpectralTables& spectral_tables, ItemRunner& runner, const EngineOptions& options)
      : EngineIn(model, spectral_tables.layout, mixture_of(model, spectral_tables.layout), runner, options,
                 SpaceRows<Real>(model)) {
    use(spectral_tables);
  }

  void use(const SpectralTables& spectral_tables) override {
    const u32 packs = packs_for(spectral_tables.points());
    const auto least = Real(std::ranges::min(spectral_tables.wavenumbers));
    wavenumbers_ = {device_, in_packs(spectral_tables.wavenumbers, spectral_tables.points(), packs, least),
                    "spectral points"};
    planck_scales_ = {device_, in_packs(spectral_tables.planck_scales, spectral_tables.points(), packs, Real(0)),
                      "spectral points"};
    cross_sections_ = {device_, in_packs(spectral_tables.cross_sections, spectral_tables.points(), packs, 0.0F),
                       "cross-sections"};
    spectrum_ = {wavenumbers_.data(),
                 planck_scales_.data(),
                 cross_sections_.data(),
                 u32(spectral_tables.points()),
                 packs,
                 least};
    std::ranges::transform(spectral_tables.layout.strides, spectrum_.strides,
                           [&](TermStrides rows) { return TermStrides{rows.heat * packs, rows.inner * packs}; });
  }

  [[nodiscard]] std::size_t ray_bytes() const override {
    return std::size_t(part_room()) * sizeof(StepPart<Real>) + sizeof(RayEnd<Real>);
  }

  std::optional<WalkCounts> walk(const RayRun& rays, float* columns) override {
    walk_.space.background = rays.probe.sensor.type == SensorKind::intensity ? SurfaceEmission<Real>{}
                                                                             : emission_in<Real>(model_.background);
    aim(rays);
    walk_.columns = columns;
    walk_.steps = lists(steps_, rays.count, part_room());
    ends_.make_room(rays.count);
    walk_.ends = ends_.data();
    for (;;) {
      const u32 affordable =
          u32(min<std::size_t>(tile_bytes_ / sizeof(Piece<Real>) / piece_room_ / kBlockLanes, 1 << 20)) * kBlockLanes;
      const u32 lanes = min(ItemRunner::lanes_for(walk_kernel_, rays.count), max(affordable, kBlockLanes));
      walk_.pieces = lists(pieces_, lanes, piece_room_);
      counts_.clear();
      runner_.run(walk_kernel_, walk_, rays.count, lanes);
      const WalkCounts counts = total_counts();
      check_length(rays.probe, max(counts.lacking_pieces, counts.lacking_steps));
      piece_room_ = max(piece_room_, with_margin(counts.lacking_pieces));
      step_room_ = max(step_room_, with_margin(counts.lacking_steps));
      if (counts.lacking_pieces == 0) return counts.lacking_steps == 0 ? std::optional(counts) : std::nullopt;
    }
  }

  void sweep(float* radiance, float* transmittance) override {
    const Sweep<Real, AnyMixture> work{spectrum_, walk_.mixture, walk_.steps, walk_.ends,
                                       radiance,  transmittance, walk_.rays,  packs_together(spectrum_.packs)};
    runner_.run(sweep_kernel_, work, u64(walk_.rays) * (sweeps_whole_rays_ ? 1 : spectrum_.packs));
  }

  std::vector<RayPath> paths() override {
    std::vector<StepPart<Real>> parts(entries_for(walk_.rays, part_room()));
    steps_.download(parts);
    std::vector<RayEnd<Real>> ends(walk_.rays);
    ends_.download(ends);
    std::vector<RayPath> paths;
    const int per_step = 1 + walk_.mixture.terms;
    for (u32 ray = 0; ray < walk_.rays; ++ray) {
      RayPath& path = paths.emplace_back(RayPath{.glow = emission_in<double>(ends[ray].glow)});
      const u64 start = Lists<StepPart<Real>>::start_of(ray, part_room(), lists_together());
      for (int i = 0; i < ends[ray].steps * per_step; ++i) {
        const auto [a, b, c, d] = std::bit_cast<std::array<Real, 4>>(parts[start + u64(i) * lists_together()]);
        path.parts.push_back(i % per_step == 0 ? StepPart<double>{.head{a, b, c, d}}
                                               : StepPart<double>{.term{a, b, c, d}});
      }
    }
    return paths;
  }

 private:
  EngineIn(const Model& model, const SpectralLayout& layout, Mixture mixture, ItemRunner& runner,
           const EngineOptions& options, const SpaceRows<Real>& rows)
      : model_(model),
        runner_(runner),
        device_(runner.device),
        walk_kernel_(runner.load(walk_kernel(model.settings.precision, mixture))),
        sweep_kernel_(runner.load(options.ray_sweep ? options.ray_sweep(mixture)
                                                    : sweep_kernel(model.settings.precision, mixture))),
        sweeps_whole_rays_(options.ray_sweep != nullptr),
        bodies_(device_, rows.bodies, "volumes"),
        nodes_(device_, rows.trees.nodes, "the trees of the meshes"),
        tetrahedra_(device_, rows.tetrahedra, "cells"),
        facets_(device_, rows.facets, "triangles"),
        levels_(device_, rows.levels, "levels"),
        states_(device_, in_packs(model.states, kPack, 1, Real(0)), "states of gas"),
        table_nodes_(device_, std::vector<Real>(layout.nodes.begin(), layout.nodes.end()), "cross-sections"),
        tile_bytes_(tile_bytes_for(options, device_)),
        walk_{.space{bodies_.data(), model.volume_count, int(rows.bodies.size()), nodes_.data(), tetrahedra_.data(),
                     facets_.data(), levels_.data()},
              .gas{states_.data(), table_nodes_.data(), Real(model.centimetres), Real(1 / step_span(model)),
                   Real(1 / largest_rise(model)), Real(model.axis.span()[1])},
              .mixture = mixture,
              .counts = counts_.data()} {
    std::ranges::copy(layout.absorbers, walk_.gas.absorbers);
  }

  static int with_margin(int needed) { return needed + needed / 4; }
  [[nodiscard]] int part_room() const { return step_room_ * (1 + walk_.mixture.terms); }

  static void check_length(const Probe& probe, int steps) {
    if (steps > kMaxSteps)
      throw InputError(probe.sensor.origin.place,
                       formatted("a ray of this sensor has {} steps, and at most {} are allowed", steps, kMaxSteps),
                       "Use a coarser mesh, or a larger spectrum.step_error");
  }

  template <class Entry>
  Lists<Entry> lists(Buffer<Entry>& buffer, u32 count, int room) {
    buffer.make_room(entries_for(count, room));
    return {buffer.data(), room};
  }

  [[nodiscard]] u32 lists_together() const { return device_.is_gpu() ? kGpuWarpSize : 1; }
  [[nodiscard]] std::size_t entries_for(u32 count, int room) const {
    return std::size_t((count + lists_together() - 1) / lists_together()) * lists_together() * room;
  }

  [[nodiscard]] SceneLine<Real> scene_line(const Line<double>& line) const {
    const Frame<Real> frame = frame_at<Real>(moved_by(line.origin), 0, model_.extent);
    return {frame.coarse, frame.fine, rounded<Real>(line.direction)};
  }

  void aim(const RayRun& rays) {
    const View& view = rays.view;
    walk_.sight = {
        nullptr,   scene_line(view.middle), rounded<Real>(view.right), rounded<Real>(view.down), view.columns,
        view.rows, view.has_perspective};
    walk_.first_ray = view.listed.empty() ? rays.first : 0;
    walk_.rays = rays.count;
    if (view.listed.empty()) return;
    std::vector<SceneLine<Real>> lines;
    for (const Line<double>& line : std::span(view.listed).subspan(rays.first, rays.count))
      lines.push_back(scene_line(line));
    listed_.make_room(lines.size());
    listed_.upload(lines);
    walk_.sight.listed = listed_.data();
  }

  [[nodiscard]] WalkCounts total_counts() const {
    WalkCounts total;
    for (const WalkCounts& each : counts_.download()) total += each;
    return total;
  }

  const Model& model_;
  ItemRunner& runner_;
  Device& device_;
  Kernel& walk_kernel_;
  Kernel& sweep_kernel_;
  bool sweeps_whole_rays_;

  Buffer<BodyRow<Real>> bodies_;
  Buffer<BvhNode<Real>> nodes_;
  Buffer<Simplex<Real, 4>> tetrahedra_;
  Buffer<Simplex<Real, 3>> facets_;
  Buffer<Real> levels_;
  Buffer<Pack<Real>> states_;
  Buffer<Real> table_nodes_;
  Buffer<Pack<Real>> wavenumbers_{device_, 0, ""};
  Buffer<Pack<Real>> planck_scales_{device_, 0, ""};
  Buffer<Pack<float>> cross_sections_{device_, 0, ""};

  Buffer<SceneLine<Real>> listed_{device_, 0, "rays"};
  Buffer<Piece<Real>> pieces_{device_, 0, "the crossings of rays"};
  Buffer<StepPart<Real>> steps_{device_, 0, "the steps of rays"};
  Buffer<RayEnd<Real>> ends_{device_, 0, "the steps of rays"};
  Buffer<WalkCounts> counts_{device_, kWalkCounters, "counters"};
  std::size_t tile_bytes_;
  int piece_room_ = 256;
  int step_room_ = 8;

  Walk<Real, AnyMixture> walk_;
  SpectrumView<Real> spectrum_{};
};

}  // namespace

std::size_t tile_bytes_for(const EngineOptions& options, const Device& device) {
  // A GPU needs many rays to be busy. On a CPU small tiles cost nothing, and lose little when a job is stopped.
  return options.tile_bytes.value_or(
      std::min(device.available_bytes() / 6, std::size_t(device.is_gpu() ? 4096 : 32) << 20));
}

std::unique_ptr<Engine> make_engine(const Model& model, const SpectralTables& spectral_tables, ItemRunner& runner,
                                    const EngineOptions& options) {
  if (model.settings.precision == Precision::float32)
    return std::make_unique<EngineIn<float>>(model, spectral_tables, runner, options);
  return std::make_unique<EngineIn<double>>(model, spectral_tables, runner, options);
}

}  // namespace fulgor::radiance
