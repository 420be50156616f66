#include "optics/trace/kernels.hpp"

#include <bit>
#include <xsimd/config/xsimd_cpuid.hpp>

#include "core/format.hpp"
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

/// How many blocks a multiprocessor should hold in single precision, as measured on an H100. 0 sets no bound.
int least_blocks_for(Features has) {
  const bool needs_registers = has.surfaces.aspheres || has.surfaces.toroids || has.surfaces.freeforms ||
                               has.contacts || has.films || has.volume_scatter || has.study;
  // BVH traversal waits on memory, so occupancy serves it better than registers.
  if (has.meshes) return needs_registers || has.paths ? 6 : 8;
  if (needs_registers) return 0;
  if (!has.compact) return 5;
  return has.scatter || has.paths || has.rich_sources || has.rich_detectors ? 6 : 7;
}

/// Queues repay their loads and stores where steps differ most in their cost: a search of a BVH, and a step within a
/// solid.
template <class Real>
u32 lanes_per_gpu_thread(Features has, const SceneView<Real>& scene) {
  return (has.meshes || has.object_tree) && scene.solid_count > 0 && !has.study ? 4 : 1;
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
WalkKernel walk_kernel(Features features, const SceneView<Real>& scene, std::string_view light, u32 widest_packet) {
  const bool is_single = sizeof(Real) == 4;
  const bool walks_meshes = is_single && widest_packet > 1 && has_mesh_walk(features);
  if (!is_single || !has_streams(features)) widest_packet = 1;
  const u32 lanes_per_thread = lanes_per_gpu_thread(features, scene);
  const std::string_view real = is_single ? "float" : "double";
  const std::string types = formatted("{0}, fulgor::optics::{1}<{0}>", real, light);
  const std::string walker = lanes_per_thread > 1 ? formatted("QueueWalker<{}, {}>", types, lanes_per_thread)
                                                  : formatted("PacketWalker<{}>", types);
  return {{"optics/kernel/walk.hpp", formatted("fulgor::optics::Walk<{}, Compiled>", real),
           compiled_config(walker, kSharedBytes<Real>),
           walks_meshes ? walk_meshes<Light<float>> : host_walk<Real, Light>(widest_packet),
           is_single ? least_blocks_for(features) : 0, compiled_features(features)},
          entry_quads<Real, Light<Real>>(features),
          features.paths ? kTrailSteps : 0,
          lanes_per_thread,
          walks_meshes ? kMeshLanes : 1,
          widest_packet >= 4};
}

}  // namespace

WalkKernel walk_kernel(const Model& model, u32 widest_packet) {
  return std::visit(
      [&]<class Real>(const SceneView<Real>& scene) {
        return model.settings.polarization
                   ? walk_kernel<Real, Polarized>(model.features, scene, "Polarized", widest_packet)
                   : walk_kernel<Real, Unpolarized>(model.features, scene, "Unpolarized", widest_packet);
      },
      model.view);
}

KernelSource share_kernel() { return {"optics/kernel/share.hpp", "fulgor::optics::Share", "", run_lanes<Share>}; }

KernelSource resolve_pixels_kernel() {
  return {"optics/kernel/resolve_pixels.hpp", "fulgor::optics::ResolvePixels", "", run_lanes<ResolvePixels>};
}

KernelSource sum_batches_kernel() {
  return {"optics/kernel/resolve_pixels.hpp", "fulgor::optics::SumBatches", "", run_lanes<SumBatches>};
}

}  // namespace fulgor::optics
