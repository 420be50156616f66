#include <algorithm>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/results/archive.hpp"
#include "io/results/saved_result.hpp"
#include "optics/io/results/exports.hpp"
#include "optics/io/results/pictures.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::optics {
namespace {

using Path = std::filesystem::path;

bool exports(const DetectorResult& detector, ExportFormat format) {
  return std::ranges::find(detector.exports, format) != detector.exports.end();
}

/// So far, each is named by its ending alone.
std::vector<PlannedFile> files_of(const Export& from) {
  const DetectorResult& detector = from.detector;
  std::vector<PlannedFile> files;
  const auto add = [&](const char* ending, auto write) { files.push_back({ending, write}); };
  add(".png", [from](const Path& file) { write_log_picture(from.detector, from.detector, from.unit, file); });
  if (detector.ghosts)
    add(".ghosts.png",
        [from](const Path& file) { write_log_picture(from.detector, *from.detector.ghosts, from.unit, file); });
  if (detector.color)
    add(".color.png", [from](const Path& file) { write_color_picture(from.detector, from.unit, file); });
  if (detector.stokes)
    add(".stokes.png", [from](const Path& file) { write_stokes_picture(from.detector, from.unit, file); });
  if (detector.spectrum)
    add(".spectrum.png", [from](const Path& file) { write_spectrum_picture(*from.detector.spectrum, file); });

  const auto add_export = [&](ExportFormat format, const char* ending, void (*write)(const Export&, std::ostream&)) {
    if (exports(detector, format))
      files.push_back(streamed_file(ending, [from, write](std::ostream& out) { write(from, out); }));
  };
  add_export(ExportFormat::csv, ".csv", write_map_csv);
  if (detector.spectrum) add_export(ExportFormat::csv, ".spectrum.csv", write_spectrum_csv);
  add_export(ExportFormat::fits, ".fits", write_fits);
  add_export(ExportFormat::ies, ".ies", write_ies);
  add_export(ExportFormat::tm25, ".tm25ray", write_tm25);
  add_export(ExportFormat::sdf, ".sdf", write_sdf);
  return files;
}

void add_export_warnings(const std::string& name, const DetectorResult& detector, Diagnostics& diagnostics) {
  const bool has_rays = detector.rays && !detector.rays->rays.empty();
  if (!has_rays && (exports(detector, ExportFormat::tm25) || exports(detector, ExportFormat::sdf)))
    diagnostics.warn("", formatted("The ray file of detector {} holds no rays.", in_quotes(name)),
                     "Check that light reaches it, and finish the job.");
  if (exports(detector, ExportFormat::csv) && detector.pixels[0] * detector.pixels[1] >= kMaxSpreadsheetRows)
    diagnostics.note("", formatted("The CSV file of detector {} has more than the {} rows that a spreadsheet shows. "
                                   "For one, use fewer pixels.",
                                   in_quotes(name), kMaxSpreadsheetRows));
}

}  // namespace

FolderPlan plan_folder(const Result& result, const IsTaken& is_taken) {
  FolderPlan plan;
  for (const auto& [name, detector] : result.detectors) {
    plan.files[name] = files_of({name, detector, result.units});
    add_export_warnings(name, detector, plan.diagnostics);
  }
  name_files(plan, "detector", is_taken);
  return plan;
}

void write_result_folder(Result& result, const std::string& scene_text, const Path& folder,
                         const std::function<std::string()>& page, const std::function<void()>& await_checkpoint) {
  FolderPlan plan = plan_folder(result, users_files_in(folder));
  plan.files[""].push_back(
      {kArchiveFile, [&](const Path& file) { write_archive(file, scene_text, fields_of(result)); }});
  if (page) plan.files[""].push_back(text_file(kPageFile, page));
  plan.before_summary = await_checkpoint;
  write_result(result, plan, folder);
}

}  // namespace fulgor::optics
