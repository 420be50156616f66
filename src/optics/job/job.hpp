// An optics job on an open device: how many rays, in which rounds, and what is kept of them.
#pragma once

#include <functional>

#include "fulgor/optics.hpp"
#include "job/runner.hpp"
#include "optics/io/checkpoint.hpp"
#include "optics/trace/tracer.hpp"

namespace fulgor::optics {

/// Throws InputError unless the checkpoint's shard is one that its scene can have.
void check_shard(const Checkpoint& state);

/// Throws InputError unless its tallies are those of such a model.
void check_fit(const Checkpoint& state, const Model& model);

/// The rays of a shard, once the scene has a ray count.
RayRange rays_of(const Scene& scene, Shard shard);

/// Goes on from `state` until the job ends or is stopped, and leaves its finished rounds there.
/// `keep` is given the state at the start of a new job, from time to time, and when the device fails. `device_choice`
/// and `seconds.total` are left out. With a pool of workers, `device` is that of its first worker.
Result run_job(const Model& model, Checkpoint& state, Device& device, Slicing slicing, const RunOptions& options = {},
               const std::function<void(const Checkpoint&)>& keep = {}, const Sharing& sharing = {});

inline Result run_job(const Model& model, Checkpoint& state, const Session& session) {
  std::function<void(const Checkpoint&)> keep;
  if (session.keep) keep = [&](const Checkpoint&) { session.keep(); };
  return run_job(model, state, *session.device, {.slice_ms = session.slice_ms}, session.options, keep, session.sharing);
}

}  // namespace fulgor::optics
