#pragma once

#include <nlohmann/json.hpp>

#include "fulgor/optics/paths.hpp"

namespace fulgor::optics {

nlohmann::ordered_json estimate_json(const Estimate& estimate);

/// `paths` has the first `most`. The others join `other`, with their errors taken to be independent.
nlohmann::ordered_json table_json(const PathTable& table, std::size_t most);

}  // namespace fulgor::optics
