// Warnings about what the sensors have seen.
#pragma once

#include <set>

#include "core/diagnostics.hpp"
#include "radiance/solve/solver.hpp"

namespace fulgor::radiance {

/// `blind_sensors` are those of which no ray has crossed a volume.
void warn_of_sensors(const Model& model, const Findings& findings, const std::set<std::string>& blind_sensors,
                     const Result& result, Diagnostics& diagnostics);

}  // namespace fulgor::radiance
