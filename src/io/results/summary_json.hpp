// What the JSON summaries of all commands share.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace fulgor {

/// Users' names may be any bytes, and JSON holds only UTF-8, so the others are replaced.
inline std::string json_text(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

nlohmann::ordered_json seconds_json(const auto& seconds) {
  return {{"compile", seconds.compile}, {"solve", seconds.solve}, {"total", seconds.total}};
}

}  // namespace fulgor
