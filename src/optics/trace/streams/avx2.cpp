// Compiled for AVX2 and FMA: see cmake/host_kernels.cmake.
#include "optics/trace/streams/packet_step.hpp"

namespace fulgor::optics {

StreamStep avx2_step(bool is_polarized) { return step_for<xsimd::fma3<xsimd::avx2>>(is_polarized); }

}  // namespace fulgor::optics
