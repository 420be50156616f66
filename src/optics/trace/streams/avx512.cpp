// Compiled for AVX-512: see cmake/host_kernels.cmake.
#include "optics/trace/streams/packet_step.hpp"

namespace fulgor::optics {

StreamStep avx512_step(bool is_polarized) { return step_for<xsimd::avx512bw>(is_polarized); }

}  // namespace fulgor::optics
