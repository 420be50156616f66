#include "optics/trace/kernels.hpp"

#include <bit>
#include <xsimd/config/xsimd_cpuid.hpp>

#include "core/format.hpp"
#include "optics/kernel/gather_paths.hpp"
#include "optics/kernel/resolve_pixels.hpp"
#include "optics/kernel/share.hpp"
#include "optics/trace/host_walk.hpp"
#include "optics/trace/mesh_walk.hpp"

namespace fulgor::optics {
namespace {

/// The macros from which a GPU's kernel takes its Features.
std::string compiled_features(Features features) {
  const auto flags = std::bit_cast<std::array<bool, sizeof(Features)>>(features);
  std::string surfaces, others;
  for (std::size_t i = 0; i < flags.size(); ++i)
    (i < sizeof(SurfaceFeatures) ? surfaces : others) += formatted("{},", flags[i]);
  surfaces.pop_back();
  return formatted("#define FULGOR_COMPILED_SURFACES {}\n#define FULGOR_COMPILED_FEATURES {}", surfaces, others);
}

/// The `Config` of the GPU's Walk.
std::string compiled_config(std::string_view walker, u32 shared_bytes) {
  return formatted(R"(struct Compiled {{
  static constexpr unsigned kSharedBytesOnHost = {};
  using Walker = fulgor::optics::{};
}};)",
                   shared_bytes, walker);
}

/// A multiprocessor holds one block, which sorts its lanes together. So its size also rations the 65,536 registers.
/// These sizes were measured on an H100.
template <class Real>
u32 threads_per_block(Features has) {
  const bool needs_registers = has.surfaces.aspheres || has.surfaces.toroids || has.surfaces.freeforms ||
                               has.contacts || has.films || has.volume_scatter || has.study;
  if (sizeof(Real) == 8) return needs_registers || has.meshes ? 384 : 512;
  if (has.nurbs) return 512;
  if (has.surfaces.aspheres || has.surfaces.freeforms || has.study) return 640;
  // BVH traversal waits on memory, as do the paths of scattered light. Occupancy serves them better than registers.
  if (has.meshes) return needs_registers || has.paths ? 768 : 1024;
  if (has.scatter) return has.paths ? 1024 : 768;
  return needs_registers || !has.compact || has.paths || has.rich_sources || has.rich_detectors ? 768 : 896;
}

StreamStep no_step(bool /*is_polarized*/) { return nullptr; }

template <class Real, template <class> class Light, StreamStep (*kStepFor)(bool)>
void walk_on_host(const void* arguments, u32 first_lane, u32 end_lane) {
  const StreamStep step = kStepFor(std::is_same_v<Light<Real>, Polarized<Real>>);
  for (u32 lane = first_lane; lane < end_lane; ++lane)
    HostWalk<Real, Light<Real>>::run(*static_cast<const WalkArguments<Real>*>(arguments), lane, step);
}

template <class Real, template <class> class Light>
decltype(KernelSource::run_on_host) host_walk(u32 widest_packet) {
  const auto cpu = xsimd::available_architectures();
  if (widest_packet >= 16 && cpu.has(xsimd::avx512bw{})) return walk_on_host<Real, Light, avx512_step>;
  if (widest_packet >= 8 && cpu.has(xsimd::fma3<xsimd::avx2>{})) return walk_on_host<Real, Light, avx2_step>;
  return widest_packet >= 4 ? walk_on_host<Real, Light, sse2_step> : walk_on_host<Real, Light, no_step>;
}

template <class Real, template <class> class Light>
WalkKernel walk_kernel(Features features, bool outgrows_cache, std::string_view light, u32 widest_packet) {
  const bool is_single = sizeof(Real) == 4;
  const bool walks_meshes = is_single && widest_packet > 1 && has_mesh_walk(features) && outgrows_cache;
  if (!is_single || !has_streams(features)) widest_packet = 1;
  const u32 threads = threads_per_block<Real>(features);
  const u32 lane_quads = TreeWalker<Real, Light<Real>>::packed_quads(features);
  const std::string_view real = is_single ? "float" : "double";
  const std::string walker =
      formatted("WarpWalker<{0}, fulgor::optics::{1}<{0}>, {2}, {3}>", real, light, threads, lane_quads);
  return {{.header = "optics/kernel/walk.hpp",
           .type = formatted("fulgor::optics::Walk<{}, Compiled>", real),
           .declarations = compiled_config(walker, kSharedBytes<Real>),
           .run_on_host = walks_meshes ? walk_meshes<Light<float>> : host_walk<Real, Light>(widest_packet),
           .least_blocks = 1,
           .definitions = compiled_features(features),
           .block_lanes = threads},
          quads_for(entry_bytes<Real, Light<Real>>(features)),
          features.paths ? kTrailSteps : 0,
          walks_meshes ? kMeshLanes : 1,
          widest_packet >= 4};
}

}  // namespace

WalkKernel walk_kernel(const Model& model, u32 widest_packet) {
  // Lanes that take turns hide the misses of a CPU's cache, and only cost time where there are none.
  constexpr std::size_t kCachedBytes = 512 << 10;
  const bool outgrows_cache = model.bulk.size() * sizeof(Quad) > kCachedBytes;
  return std::visit(
      [&]<class Real>(const SceneView<Real>& /*scene*/) {
        return model.settings.polarization
                   ? walk_kernel<Real, Polarized>(model.features, outgrows_cache, "Polarized", widest_packet)
                   : walk_kernel<Real, Unpolarized>(model.features, outgrows_cache, "Unpolarized", widest_packet);
      },
      model.view);
}

KernelSource share_kernel() { return {"optics/kernel/share.hpp", "fulgor::optics::Share", "", run_lanes<Share>}; }

KernelSource resolve_pixels_kernel() {
  return {"optics/kernel/resolve_pixels.hpp", "fulgor::optics::ResolvePixels", "", run_lanes<ResolvePixels>};
}

KernelSource gather_paths_kernel() {
  return {"optics/kernel/gather_paths.hpp", "fulgor::optics::GatherPaths", "", run_lanes<GatherPaths>};
}

KernelSource drop_paths_kernel() {
  return {"optics/kernel/gather_paths.hpp", "fulgor::optics::DropPaths", "", run_lanes<DropPaths>};
}

KernelSource sum_batches_kernel() {
  return {"optics/kernel/resolve_pixels.hpp", "fulgor::optics::SumBatches", "", run_lanes<SumBatches>};
}

}  // namespace fulgor::optics
