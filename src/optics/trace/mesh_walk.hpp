// The tracing kernel of a CPU for scenes with meshes. A thread walks many lanes side by side, so that their searches of
// meshes can be made together. That changes no result.
#pragma once

#include "optics/kernel/features.hpp"
#include "optics/trace/mesh_queries.hpp"

namespace fulgor::optics {

constexpr u32 kMeshLanes = kMaxMeshQueries;

/// Whether it serves a scene in single precision.
inline bool has_mesh_walk(Features has) { return has.meshes && !has.object_tree && !has.study; }

/// `arguments` are WalkArguments<float>. Each thread has kMeshLanes lanes.
template <class Light>
void walk_meshes(const void* arguments, u32 first_thread, u32 end_thread);

}  // namespace fulgor::optics
