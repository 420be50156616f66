#pragma once

#include <span>

namespace fulgor {

struct KernelHeader {
  const char* name;  ///< The path by which the header is included.
  const char* text;
};

/// Every header in a kernel/ folder, embedded by cmake/embed_kernels.cmake.
std::span<const KernelHeader> kernel_headers();

}  // namespace fulgor
