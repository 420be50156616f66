// Sums of the sweep's spectra: over points, for bands and slits, and over rays, for means. Each is in a fixed order.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor::radiance {

/// Compensated summation, whose error does not grow with the number of terms: Kahan (1965), "Further remarks on
/// reducing truncation errors".
struct KahanSum {
  float sum = 0;
  float excess = 0;

  HOST_DEVICE void add(float term) {
    const float corrected = term - excess;
    const float next = sum + corrected;
    excess = (next - sum) - corrected;
    sum = next;
  }
};

struct alignas(8) ChannelWeight {
  float radiance, transmittance;
};

/// A weighted sum of a run of points.
struct ChannelRow {
  Range points;
  u32 first_weight;
};

/// Two arrays of one layout.
struct Spectra {
  float* radiance;
  float* transmittance;
  u32 ray_stride, point_stride;

  HOST_DEVICE u64 at(u32 ray, u32 point) const { return u64(ray) * ray_stride + u64(point) * point_stride; }
};

/// Sums spectra over the points of each band or slit position. An item is one channel of one ray.
struct SumChannels {
  Spectra from, to;
  const ChannelRow* channels;
  const ChannelWeight* weights;
  u32 channel_count;

  HOST_DEVICE void operator()(u32 item, u32 /*lane*/) const {
    const u32 ray = item / channel_count;
    const ChannelRow channel = channels[item % channel_count];
    KahanSum radiance;
    KahanSum transmittance;
    for (int i = 0; i < channel.points.size(); ++i) {
      const ChannelWeight weight = weights[channel.first_weight + i];
      const u64 place = from.at(ray, channel.points.first + i);
      radiance.add(weight.radiance * from.radiance[place]);
      transmittance.add(weight.transmittance * from.transmittance[place]);
    }
    const u64 place = to.at(ray, item % channel_count);
    to.radiance[place] = radiance.sum;
    to.transmittance[place] = transmittance.sum;
  }
};

/// Sums spectra over rays. An item is one point of one bundle of rays. Bundles do not depend on how a job is cut, and
/// so neither do means.
struct SumBundles {
  Spectra from, to;
  u32 points, rays, bundle_rays;

  HOST_DEVICE void operator()(u32 item, u32 /*lane*/) const {
    const u32 bundle = item / points;
    const u32 point = item % points;
    KahanSum radiance;
    KahanSum transmittance;
    for (u32 ray = bundle * bundle_rays; ray < min((bundle + 1) * bundle_rays, rays); ++ray) {
      radiance.add(from.radiance[from.at(ray, point)]);
      transmittance.add(from.transmittance[from.at(ray, point)]);
    }
    to.radiance[to.at(bundle, point)] = radiance.sum;
    to.transmittance[to.at(bundle, point)] = transmittance.sum;
  }
};

}  // namespace fulgor::radiance
