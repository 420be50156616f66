// A model on a device, with its tables and its groups, ready to solve any of its bundles.
#pragma once

#include "radiance/solve/groups.hpp"

namespace fulgor::radiance {

/// What was found in making the tables and the groups.
struct Findings {
  std::int64_t groups = 0;
  std::map<std::string, TableResult> tables;
  std::map<std::string, GroupError> group_errors;  ///< These two are as in GroupChoice.
  std::map<std::string, double> checked_radiances;
};

/// All of it may throw Stopped.
class Solver {
 public:
  /// The model and the runner must outlive it. `cache` keeps tables, and may be null.
  Solver(const Model& model, ItemRunner& runner, KernelStore* cache, const EngineOptions& options = {});

  /// `arrived` is told bundles of the whole job.
  void solve(BundleRange bundles, std::vector<Record>& records, const Tiler::Arrival& arrived);
  /// For one of the model's probes, within which all bundles are counted here.
  void solve(const Probe& probe, BundleRange bundles, Record& record, const Tiler::Arrival& arrived);

  Findings findings;

 private:
  const Model& model_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Tiler> tiler_;
  std::optional<Groups> groups_;
  const Probe* last_probe_ = nullptr;  ///< Range after range is mostly of the same one.
  InstrumentRows last_rows_{};
};

}  // namespace fulgor::radiance
