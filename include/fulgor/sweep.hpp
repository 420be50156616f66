// Tracing an optics scene at several values of one key. See docs/optics/sweeps.md.
#pragma once

#include "fulgor/optics.hpp"
#include "fulgor/optics/sweep_result.hpp"

namespace fulgor::optics {

/// From "KEY=FROM:TO:STEPS". Throws InputError.
Sweep parse_sweep(std::string_view text);

/// Checks the scene of every step, traces each into a subfolder of `folder`, and saves their table there.
/// An interruption ends it with the steps that have finished. Throws as the functions of fulgor/optics.hpp do.
SweepResult sweep_into(const std::filesystem::path& folder, const std::filesystem::path& scene_file, const Sweep& sweep,
                       const RunOptions& options = {}, const std::vector<std::string>& overrides = {});

/// The same for the scene that load_ghost_study makes of a lens file.
SweepResult sweep_ghost_study_into(const std::filesystem::path& folder, const std::filesystem::path& lens_file,
                                   const std::vector<std::filesystem::path>& catalogs, const GhostStudy& study,
                                   const Sweep& sweep, const RunOptions& options = {},
                                   const std::vector<std::string>& overrides = {});

/// What the command prints, without and with `--json`.
std::string summary_text(const SweepResult& result);
std::string summary_json(const SweepResult& result);

FieldTable fields_of(const SweepResult& result);

}  // namespace fulgor::optics
