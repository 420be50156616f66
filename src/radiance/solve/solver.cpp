#include "radiance/solve/solver.hpp"

#include "radiance/solve/group_choice.hpp"

namespace fulgor::radiance {

Solver::Solver(const Model& model, ItemRunner& runner, KernelStore* cache, const EngineOptions& options)
    : model_(model) {
  const SpectralTables spectral_tables = make_spectral_tables(model, runner, cache, findings.tables);
  engine_ = make_engine(model, spectral_tables, runner, options);
  tiler_ = std::make_unique<Tiler>(*engine_, runner, model.absorbers.size(), tile_bytes_for(options, runner.device));
  if (model.settings.method != Method::groups) return;
  GroupChoice choice = choose_groups(model, spectral_tables, *engine_, *tiler_);
  groups_ = std::move(choice.groups);
  findings.groups = std::int64_t(groups_->spectral_tables.points());
  findings.group_errors = std::move(choice.errors);
  findings.checked_radiances = std::move(choice.checked_radiances);
}

void Solver::solve(const Probe& probe, BundleRange bundles, Record& record, const Tiler::Arrival& arrived) {
  if (bundles.first == bundles.end) return;
  if (last_probe_ != &probe) {
    last_rows_ = groups_ ? rows_of(probe.instrument, *groups_) : rows_of(probe.instrument, model_.axis.points.size());
    last_probe_ = &probe;
    tiler_->learn_room(probe);
  }
  tiler_->solve(probe, last_rows_, bundles, record, arrived);
}

void Solver::solve(BundleRange bundles, std::vector<Record>& records, const Tiler::Arrival& arrived) {
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Probe& probe = model_.probes[i];
    solve(probe, bundles_within(probe, bundles), records[i],
          [&](u64 end, const WalkCounts& counts) { arrived(probe.first_bundle + end, counts); });
  }
}

}  // namespace fulgor::radiance
