// Results as JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "fulgor/fields.hpp"

namespace fulgor {

/// Users' names may be any bytes, and JSON holds only UTF-8, so the others are replaced.
std::string json_text(const nlohmann::ordered_json& json);

enum class Arrays : std::uint8_t { with, without };

/// The fields that a summary has.
nlohmann::ordered_json json_of(const FieldTable& table, Arrays arrays = Arrays::with);

}  // namespace fulgor
