// The parts of an optics result that several declarations and the pages share.
#pragma once

#include "fulgor/optics.hpp"
#include "io/results/job_fields.hpp"

namespace fulgor::optics {

/// `light` has a `power` and an `error`.
FieldTable power_fields(std::string_view type, std::string_view text, const auto& light) {
  FieldTable table{type, text};
  table.add("power", light.power, "W", "Power");
  table.add("error", light.error, "W", "Standard error of the power");
  return table;
}

FieldTable estimate_fields(const Estimate& light);
FieldTable ledger_fields(const Ledger& power);
FieldText event_kind_field(EventKind kind);

/// It lists the first `most` paths. The others join `other`, with their errors taken to be independent.
FieldTable path_table_fields(const PathTable& paths, std::size_t most = SIZE_MAX);

FieldTable detector_fields(const DetectorResult& detector, LengthUnit unit);

/// A map of the whole detector.
std::vector<std::size_t> map_shape(const DetectorResult& detector);
FieldUnit radiant_unit(const DetectorResult& detector, LengthUnit unit);

}  // namespace fulgor::optics
