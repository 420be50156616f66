// A model on a device, with its tables and its groups, ready to solve any of its bundles.
#pragma once

#include "radiance/solve/groups.hpp"

namespace fulgor::radiance {

/// What was found in making the tables and the groups.
struct Findings {
  std::int64_t groups = 0;
  std::map<std::string, TableResult> tables;
  std::map<std::string, GroupError> group_errors;  ///< The errors of the groups, by sensor.
  std::map<std::string, double> checked_radiances;
};

/// Solves the bundles of a model. Its constructor and its functions may throw Stopped.
class Solver {
 public:
  /// The model and the runner must outlive it. `cache` keeps tables, and may be null.
  Solver(const Model& model, ItemRunner& runner, KernelStore* cache, const EngineOptions& options = {});

  /// Solves some bundles, which here and for `arrived` are counted over the whole job.
  void solve(BundleRange bundles, std::vector<Record>& records, const Tiler::Arrival& arrived);
  /// Solves some bundles of one probe, which here and for `arrived` are counted within that probe.
  void solve(const Probe& probe, BundleRange bundles, Record& record, const Tiler::Arrival& arrived);

  Findings findings;

 private:
  const Model& model_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Tiler> tiler_;
  std::optional<Groups> groups_;
  /// The probe that `last_rows_` are for. Successive ranges are mostly of one probe.
  const Probe* last_probe_ = nullptr;
  InstrumentRows last_rows_{};
};

}  // namespace fulgor::radiance
