// Records events in a ray's history, and tests that history against a detector's path filter.
#pragma once

#include "optics/kernel/features.hpp"
#include "optics/kernel/ray.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

template <class Real>
HOST_DEVICE u64 count_event(const SceneView<Real>& scene, u64 marks, int label, u32 kind) {
  const u64 before = marks;
  NO_UNROLL
  for (int i = 0; i < scene.clause_count; ++i) {
    const Clause& clause = scene[scene.clauses][i];
    if ((clause.event_kinds >> kind & 1) == 0 || (clause.after.most != 0 && clause.after.in(before) == 0)) continue;
    const Counter counter = clause.counter;
    if (label >= clause.labels.first && label < clause.labels.end)
      marks += u64(counter.in(marks) < counter.most) << counter.shift;
    else if (clause.is_last != 0)
      marks &= ~(u64(counter.most) << counter.shift);
  }
  return marks;
}

/// Records the event by which a ray is about to leave its face. `is_ghost` marks an unwanted reflection or order.
template <class Real>
HOST_DEVICE void note_event(Features has, const SceneView<Real>& scene, u32 kind, bool is_ghost, TreeNode& ray) {
  ray.ghost = ray.ghost || is_ghost || kind == kScatter;
  if (has.shared_roulette) ray.stray_reflections += u32(is_ghost && kind == kReflect);
  if (has.paths) ray.history.extend(Event::of(scene.label_of(ray.face), kind), is_ghost);
  if (has.path_filters)
    ray.history.marks = count_event(scene, ray.history.marks, scene.label_of(ray.face), min(kind, u32(kDiffract)));
}

/// Whether a ray passes the filter `program`, which is in postfix form. An empty program passes everything.
template <class Real, class Light>
HOST_DEVICE bool passes(const SceneView<Real>& scene, Range program, const Ray<Real, Light>& ray) {
  u64 truths = 1;
  NO_UNROLL
  for (int i = program.first; i < program.end; ++i) {
    const PathFilterStep& step = scene[scene.path_filter_steps][i];
    const u32 count = step.counter.in(ray.history.marks);
    if (step.kind == PathFilterStep::Kind::count) truths = truths << 1 | u64(count >= step.least && count <= step.most);
    if (step.kind == PathFilterStep::Kind::stray) truths = truths << 1 | u64(ray.ghost);
    if (step.kind == PathFilterStep::Kind::negate) truths ^= 1;
    if (step.kind == PathFilterStep::Kind::both) truths = truths >> 1 & (truths | ~1ULL);
    if (step.kind == PathFilterStep::Kind::either) truths = truths >> 1 | (truths & 1);
  }
  return (truths & 1) != 0;
}

}  // namespace fulgor::optics
