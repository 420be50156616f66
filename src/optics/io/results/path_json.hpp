// The parts of a result that several JSON documents share.
#pragma once

#include <nlohmann/json.hpp>

#include "fulgor/optics/result.hpp"

namespace fulgor::optics {

nlohmann::ordered_json ledger_json(const Ledger& power);
nlohmann::ordered_json estimate_json(const Estimate& estimate);

/// `paths` has the first `most`. The others join `other`, with their errors taken to be independent.
nlohmann::ordered_json table_json(const PathTable& table, std::size_t most);

}  // namespace fulgor::optics
