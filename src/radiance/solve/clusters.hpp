// Deterministic k-means clustering: Lloyd (1982), "Least squares quantization in PCM".
#pragma once

#include <array>
#include <span>
#include <vector>

namespace fulgor::radiance {

using Traits = std::array<float, 8>;

/// For each item, one of at most `count` clusters, which are numbered from 0 with none left out.
std::vector<int> clusters_of(std::span<const Traits> items, std::size_t count);

}  // namespace fulgor::radiance
