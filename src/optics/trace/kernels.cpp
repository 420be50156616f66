#include "optics/trace/kernels.hpp"

#include <bit>

#include "core/format.hpp"
#include "optics/kernel/resolve_pixels.hpp"
#include "optics/kernel/share.hpp"
#include "optics/trace/host_walk.hpp"

namespace fulgor::optics {
namespace {

/// The GPU's counterpart of Dynamic.
std::string compiled_config(Features features) {
  std::string flags;
  for (const bool flag : std::bit_cast<FeatureFlags>(features)) flags += flag ? "true, " : "false, ";
  return formatted(R"(struct Compiled {{
  static constexpr fulgor::optics::Features has = {{{}}};
  explicit Compiled(fulgor::optics::Features) {{}}
}};)",
                   flags);
}

/// How many blocks a multiprocessor should hold in single precision, as measured on an H200. 0 sets no bound.
int least_blocks_for(Features has) {
  if (has.meshes) return 6;  // BVH traversal waits on memory, so occupancy serves it better than registers.
  const bool is_lean =
      has.compact && !(has.surfaces.aspheres || has.contacts || has.films || has.gloss || has.gratings ||
                       has.volume_scatter || has.aims || has.rich_sources || has.rich_detectors || has.study);
  return !is_lean ? 0 : has.scatter ? 6 : 7;
}

template <class Real, template <class> class Light>
WalkKernel walk_kernel(Features features, std::string_view light) {
  const std::string_view real = sizeof(Real) == 4 ? "float" : "double";
  const int least_blocks = sizeof(Real) == 4 ? least_blocks_for(features) : 0;
  return {{"optics/kernel/walk.hpp",
           formatted("fulgor::optics::Walk<{0}, fulgor::optics::{1}<{0}>, Compiled>", real, light),
           compiled_config(features), host_walk<Real, Light<Real>>(features), least_blocks},
          entry_quads<Real, Light<Real>>(features),
          features.paths ? kTrailSteps : 0};
}

}  // namespace

WalkKernel walk_kernel(const Model& model) {
  return std::visit(
      [&]<class Real>(const SceneView<Real>&) {
        return model.settings.polarization ? walk_kernel<Real, Polarized>(model.features, "Polarized")
                                           : walk_kernel<Real, Unpolarized>(model.features, "Unpolarized");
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
