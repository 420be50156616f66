// Compiled for SSE2: see cmake/host_kernels.cmake.
#include "optics/trace/streams/packet_step.hpp"

namespace fulgor::optics {

StreamStep sse2_step(bool is_polarized) { return step_for<xsimd::sse2>(is_polarized); }

}  // namespace fulgor::optics
