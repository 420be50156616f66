// The kernels that turn batches of pixel tallies into an image with errors, so that only the image is downloaded.
#pragma once

#include "core/kernel/tally.hpp"
#include "device/kernel/lane.hpp"
#include "optics/kernel/ray.hpp"

namespace fulgor::optics {

/// The standard error of a sum over source rays, from the scatter of its batches:
/// error^2 = rays / (B - 1) * sum of n_b (mean_b - mean)^2, over the B batches that hold any ray.
/// `batch_sum(b)` gives batch b's part of `total`. The result is relative to `total`, so that no square underflows.
/// This is the method of batch means over independent randomisations: Owen (2013), Monte Carlo Theory, Methods and
/// Examples, chapter 17.
template <class Real, class BatchSum>
HOST_DEVICE Real relative_error(RayRange rays, Real total, BatchSum batch_sum) {
  if (rays.count() < 2 || total == 0) return 0;
  Real spread = 0;
  for (u32 batch = 0; batch < kBatches; ++batch) {
    const Real due = Real(rays.in_batch(batch)) / Real(rays.count());
    if (due > 0) spread += square(batch_sum(batch) / total - due) / due;
  }
  return sqrt(spread / Real(min(rays.count(), u64(kBatches)) - 1));
}

/// A run of one detector's pixels. A pixel's value is the sum of `layers` cells that lie `layer_cells` apart.
struct PixelRun {
  const Tally* cells;  ///< Points at the run's first cell in batch 0.
  u32 batch_cells;
  u32 layer_cells;
  u32 layers;
  u32 pixels;

  HOST_DEVICE Tally at(u32 batch, u32 pixel) const {
    Tally sum;
    for (u32 layer = 0; layer < layers; ++layer)
      sum += cells[u64(batch) * batch_cells + u64(layer) * layer_cells + pixel];
    return sum;
  }
};

/// Sums each pixel's batches, and finds its relative error. It takes one lane for each pixel.
struct ResolvePixels {
  struct Arguments {
    PixelRun run;
    RayRange rays;
    Tally* sums;
    float* relative_errors;
  };

  /// Batches often lie a power of two apart, and so drive each other out of a CPU's caches. There, one lane in this
  /// many does the work of all.
  static constexpr u32 kLanePixels = kWarpSize > 1 ? 1 : 128;

  HOST_DEVICE static void run(const Arguments& arguments, u32 first) {
    if (first >= arguments.run.pixels || first % kLanePixels != 0) return;
    const u32 count = min(arguments.run.pixels - first, kLanePixels);
    Tally sums[kLanePixels];
    float values[kLanePixels][kBatches];
    for (u32 batch = 0; batch < kBatches; ++batch) {
      for (u32 i = 0; i < count; ++i) {
        const Tally part = arguments.run.at(batch, first + i);
        sums[i] += part;
        values[i][batch] = part.empty() ? 0 : value_of<float>(part);
      }
    }
    for (u32 i = 0; i < count; ++i) {
      arguments.sums[first + i] = sums[i];
      arguments.relative_errors[first + i] =
          relative_error(arguments.rays, value_of<float>(sums[i]), [&](u32 batch) { return values[i][batch]; });
    }
  }
};

/// Sums each batch over an image. It takes one lane for each batch of each strip of pixels.
struct SumBatches {
  static constexpr u32 kStripPixels = 256;

  struct Arguments {
    PixelRun run;
    Tally* batch_sums;
  };

  HOST_DEVICE static void run(const Arguments& arguments, u32 lane) {
    const u32 batch = lane % kBatches;
    const u32 first = lane / kBatches * kStripPixels;
    Tally sum;
    for (u32 pixel = first; pixel < min(first + kStripPixels, arguments.run.pixels); ++pixel)
      sum += arguments.run.at(batch, pixel);
    atomic_add(arguments.batch_sums[batch], sum);
  }
};

}  // namespace fulgor::optics
