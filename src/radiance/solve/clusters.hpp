// Lloyd's k-means, which gives the same answer each time.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace fulgor::radiance {

using Traits = std::array<float, 8>;

/// For each item, one of at most `count` clusters, which are numbered from 0 with none left out.
std::vector<int> clusters_of(std::span<const Traits> items, std::size_t count);

}  // namespace fulgor::radiance
