// A picture by ray casts: matte bodies under a sun with hard shadows, and a sky.
#pragma once

#include "dynamics/kernel/queries.hpp"

namespace fulgor::dynamics {

struct DrawPixels {
  WorldView world;
  Float3 eye, corner, right, down;  ///< A ray goes along corner + x right + y down.
  Float3 up, to_sun;
  u32 width, first;
  u32* pixels;  ///< Red is the lowest byte.

  HOST_DEVICE QueryHit first_hit(Float3 origin, Float3 direction) const {
    return FindFirstHits<true>{{world, nullptr}, nullptr}.answer({{}, origin, {}, direction, 1e7F, ~0U});
  }

  HOST_DEVICE Float3 colour_of(BodyIndex body) const {
    if (world.traits[body].role == Role::fixed) return all(0.45F);
    // Eight colours only, since a video of many bodies then packs far smaller.
    const u64 bits = draw(body.get(), 0);
    const auto pick = [&](int bit, float low, float high) { return (bits >> bit & 1) != 0 ? high : low; };
    return times(blended(Float3{0.9F, 0.32F, 0.08F}, Float3{0.08F, 0.36F, 0.7F}, pick(0, 0, 1)) * pick(1, 0.65F, 1),
                 {1, pick(2, 1, 1.7F), 1});
  }

  HOST_DEVICE Float3 light_along(Float3 direction) const {
    Float3 light = blended(Float3{0.75F, 0.8F, 0.88F}, Float3{0.25F, 0.42F, 0.8F}, greater(dot(direction, up), 0.0F));
    const QueryHit hit = first_hit(eye, direction);
    if (!hit.body) return light;
    float sun = greater(dot(hit.normal, to_sun), 0.0F);
    const float lift =
        1e-5F * (hit.distance + length(hit.point) + world.pieces[world.placed[hit.collider].piece].outer_radius);
    if (sun > 0 && first_hit(hit.point + hit.normal * lift, to_sun).body) sun = 0;
    light = Float3{0.2F, 0.23F, 0.3F} * (1 + 0.5F * dot(hit.normal, up)) + Float3{0.85F, 0.8F, 0.7F} * sun;
    return times(colour_of(hit.body), light);
  }

  /// The sRGB transfer function of IEC 61966-2-1, as a byte.
  HOST_DEVICE static u32 srgb(float linear) {
    const float x = lesser(linear, 1.0F);
    return u32(255.99F * (x < 0.0031308F ? 12.92F * x : 1.055F * exp(log(x) / 2.4F) - 0.055F));
  }

  HOST_DEVICE void operator()(u32 item) const {
    const u32 row = (first + item) / width;
    const u32 column = (first + item) % width;
    Float3 sum;
    NO_UNROLL
    for (int i = 0; i < 4; ++i) {
      const float x = float(column) + 0.125F + 0.25F * float(i);
      const float y = float(row) + 0.125F + 0.25F * float((0x8D >> 2 * i) & 3);
      sum = sum + light_along(normalized(corner + right * x + down * y)) * 0.25F;
    }
    pixels[item] = srgb(sum.x) | srgb(sum.y) << 8 | srgb(sum.z) << 16;
  }
};

}  // namespace fulgor::dynamics
