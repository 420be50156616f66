// From records to what users read.
#pragma once

#include "fulgor/radiance/result.hpp"
#include "radiance/solve/record.hpp"

namespace fulgor::radiance {

SensorResult sensor_result(const Model& model, const Probe& probe, Record record);

}  // namespace fulgor::radiance
