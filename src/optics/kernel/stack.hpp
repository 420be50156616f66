// A lane's stack of waiting rays, in a pool that outlives the launch. What a scene does not use is not stored.
#pragma once

#include "optics/kernel/features.hpp"
#include "optics/kernel/ray.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

/// The memory of all stacks. It holds level after level, each with an entry for every lane, so that deeper stacks only
/// add to its end.
struct StackPool {
  Quad* quads;
  u32 entry_quads;  ///< The stride from one lane's entry to the next lane's.
  u32 level_quads;
  u32 levels;

  HOST_DEVICE Quad* entry(u32 lane, u32 level) const { return quads + lane * entry_quads + u64(level) * level_quads; }
};

/// Gathers numbers into quads, and stores each as it fills.
class EntryWriter {
 public:
  HOST_DEVICE explicit EntryWriter(Quad* entry) : entry_(entry) {}
  HOST_DEVICE void operator()(u32 word) {
    quad_.word[words_++ % 4] = word;
    if (words_ % 4 == 0) entry_[words_ / 4 - 1] = quad_;
  }
  HOST_DEVICE void operator()(int value) { (*this)(u32(value)); }
  HOST_DEVICE void operator()(ZoneId zone) { (*this)(zone.get()); }
  HOST_DEVICE void operator()(u64 value) { (*this)(u32(value)), (*this)(u32(value >> 32)); }
  HOST_DEVICE void operator()(float value) { (*this)(bits_of(value)); }
  HOST_DEVICE void operator()(double value) { (*this)(bits_of(value)); }
  HOST_DEVICE void finish() {
    if (words_ % 4 != 0) entry_[words_ / 4] = quad_;
  }

 private:
  Quad* entry_;
  Quad quad_{};
  u32 words_ = 0;
};

class EntryReader {
 public:
  HOST_DEVICE explicit EntryReader(const Quad* entry) : entry_(entry) {}
  HOST_DEVICE void operator()(u32& word) { word = next(); }
  HOST_DEVICE void operator()(int& value) { value = int(next()); }
  HOST_DEVICE void operator()(ZoneId& zone) { zone = ZoneId(int(next())); }
  HOST_DEVICE void operator()(u64& value) {
    value = next();
    value |= u64(next()) << 32;
  }
  HOST_DEVICE void operator()(float& value) { value = from_bits(next()); }
  HOST_DEVICE void operator()(double& value) {
    u64 bits;
    (*this)(bits);
    value = from_bits(bits);
  }

 private:
  HOST_DEVICE u32 next() {
    if (words_ % 4 == 0) quad_ = entry_[words_ / 4];
    return quad_.word[words_++ % 4];
  }

  const Quad* entry_;
  Quad quad_{};
  u32 words_ = 0;
};

/// The layout of an entry. `marks` holds the ray's flags and face and, in a compact scene, its hits.
/// A pending scatter's range of children comes first, where work sharing looks for it.
template <class Real, class Light, class Visit>
HOST_DEVICE void each_stored(Features has, Ray<Real, Light>& ray, u32& marks, Visit& visit) {
  if (has.scatter) visit(ray.next_child), visit(ray.end_child), visit(ray.scatters), visit(ray.split_factor);
  visit(ray.line.origin.x), visit(ray.line.origin.y), visit(ray.line.origin.z), visit(ray.power);
  visit(ray.line.direction.x), visit(ray.line.direction.y), visit(ray.line.direction.z), visit(marks);
  ray.light.each_number(visit);
  if (has.chance) visit(ray.key);
  if (has.paths) visit(ray.history.path);
  if (has.paths && (has.scatter || has.volume_scatter)) visit(ray.history.last_scatter);
  if (has.path_filters) visit(ray.history.marks);
  if (has.aims && has.scatter) visit(ray.importance_factor);
  if (!has.compact) visit(ray.hits);
  if (has.split_limit) visit(ray.splits);
  if (has.shared_roulette) visit(ray.stray_reflections);
  if (has.sequences) visit(ray.due_steps);
  if (has.contacts) visit(ray.zone);
  if (has.contacts && has.scatter) visit(ray.zone_beyond);
  if (has.meshes && has.scatter) visit(ray.triangle);
}

template <class Real, class Light>
HOST_DEVICE u32 entry_bytes(Features has) {
  Ray<Real, Light> ray;
  u32 marks = 0;
  u32 bytes = 0;
  const auto count = [&](auto& number) { bytes += sizeof number; };
  each_stored(has, ray, marks, count);
  return bytes;
}

HOST_DEVICE u32 quads_for(u32 bytes) { return (bytes + sizeof(Quad) - 1) / sizeof(Quad); }

constexpr int kRayFlagBits = 2;

template <class Real, class Light>
HOST_DEVICE void write_ray(Features has, Ray<Real, Light> ray, EntryWriter& writer) {
  u32 marks = u32(ray.ghost) | u32(ray.sampled) << 1 | u32(ray.face.get()) << kRayFlagBits;
  if (has.compact) marks |= ray.hits << (kRayFlagBits + kCompactFaceBits);
  each_stored(has, ray, marks, writer);
}

/// Leaves the ray's root alone.
template <class Real, class Light>
HOST_DEVICE void read_ray(Features has, const SceneView<Real>& scene, EntryReader& reader, Ray<Real, Light>& ray) {
  u32 marks = 0;
  each_stored(has, ray, marks, reader);
  ray.ghost = (marks & 1) != 0;
  ray.sampled = has.chance && (marks & 2) != 0;
  ray.face = FaceId(int(marks >> kRayFlagBits));
  if (has.compact) {
    ray.face = FaceId(ray.face.get() & ((1 << kCompactFaceBits) - 1));
    ray.hits = marks >> (kRayFlagBits + kCompactFaceBits);
  }
  if (!has.contacts) ray.zone = scene[ray.face].zone;
}

template <class Real, class Light>
class Stack {
 public:
  HOST_DEVICE Stack(StackPool pool, u32 lane, u32 depth)
      : bottom_(pool.entry(lane, 0)), level_quads_(pool.level_quads), depth_(depth) {}

  HOST_DEVICE u32 depth() const { return depth_; }

  HOST_DEVICE void push(Features has, const Ray<Real, Light>& ray) {
    EntryWriter writer(entry(depth_++));
    write_ray(has, ray, writer);
    writer.finish();
  }

  /// Takes the top entry into `ray`, and leaves its root alone: all entries of a stack belong to one tree.
  HOST_DEVICE void pop(Features has, const SceneView<Real>& scene, Ray<Real, Light>& ray) {
    FULGOR_ASSERT(depth_ > 0);
    EntryReader reader(entry(--depth_));
    read_ray(has, scene, reader, ray);
  }

 private:
  HOST_DEVICE Quad* entry(u32 level) const { return bottom_ + u64(level) * level_quads_; }

  Quad* bottom_;
  u32 level_quads_;
  u32 depth_;
};

}  // namespace fulgor::optics
