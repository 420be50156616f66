// The figures of a radiance result, which summary.json and the page both hold.
#pragma once

#include <nlohmann/json.hpp>

#include "fulgor/radiance/result.hpp"

namespace fulgor::radiance {

/// With `sensors` left empty.
nlohmann::ordered_json job_figures(const Result& result);
/// Without spectra or anything else that may be long.
nlohmann::ordered_json sensor_figures(const SensorResult& sensor);

}  // namespace fulgor::radiance
