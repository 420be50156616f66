// The scene on the device, and the two kernels that turn rays into spectra.
#pragma once

#include <memory>
#include <optional>

#include "radiance/kernel/walk.hpp"
#include "radiance/spectroscopy/tables/spectral_tables.hpp"

namespace fulgor::radiance {

/// Some rays of a probe's view.
struct RayRun {
  const Probe& probe;
  const View& view;
  u32 first, count;
};

/// A ray's steps on the host. Each is a head and then its terms.
struct RayPath {
  std::vector<StepPart<double>> parts;
  SurfaceEmission<double> glow;
};

struct EngineOptions {
  /// The device memory for the steps of a tile, and again for its spectra. Unset: what suits the device.
  std::optional<std::size_t> tile_bytes;
  /// A kernel to take the place of the sweep, with the same Work, in which an item is a whole ray.
  std::function<KernelSource(Mixture)> ray_sweep;
};

class Engine {
 public:
  virtual ~Engine() = default;

  /// Switches to other spectral tables, which must have the layout of the first.
  virtual void use(const SpectralTables& spectral_tables) = 0;

  /// Bytes of device memory for the steps of one ray. Walks make it grow.
  [[nodiscard]] virtual std::size_t ray_bytes() const = 0;

  /// Finds the steps of some rays. `columns` is device memory, as in Walk. Unset if some ray had too many steps:
  /// `ray_bytes` is then enough for these rays, and they must be walked again.
  virtual std::optional<WalkCounts> walk(const RayRun& rays, float* columns) = 0;

  /// `sweep` and `paths` work on the rays of the last walk.
  virtual void sweep(float* radiance, float* transmittance) = 0;
  virtual std::vector<RayPath> paths() = 0;
};

/// The model and the runner must outlive it.
std::unique_ptr<Engine> make_engine(const Model& model, const SpectralTables& spectral_tables, ItemRunner& runner,
                                    const EngineOptions& options);

std::size_t tile_bytes_for(const EngineOptions& options, const Device& device);

}  // namespace fulgor::radiance
