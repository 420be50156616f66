// Chooses a model's groups, and checks them against line-by-line, on the rays that matter.
#pragma once

#include "radiance/solve/groups.hpp"

namespace fulgor::radiance {

struct GroupChoice {
  Groups groups;
  std::map<std::string, GroupError> errors;  ///< The errors of the groups, by sensor.
  /// By sensor, the mean radiance that groups give on the checked rays. If the sensor's own differs, they missed some
  /// light.
  std::map<std::string, double> checked_radiances;
};

/// `tiler` is that of `engine`, which is left using the groups. Throws Stopped.
GroupChoice choose_groups(const Model& model, const SpectralTables& spectral_tables, Engine& engine, Tiler& tiler);

}  // namespace fulgor::radiance
