#include "dynamics/io/results/page.hpp"
#include "dynamics/io/results/report.hpp"

namespace fulgor::dynamics {

void write_result_folder(Result& result, const HistorySource& history, const std::string& scene_text,
                         const PlannedFile& poses, const std::filesystem::path& folder) {
  DynamicsPage page(result);
  // The history is read from the disk once, for both.
  const HistorySource shared = [&](const HistorySink& archive) {
    history([&](const History& stretch) {
      archive(stretch);
      page.add(stretch);
    });
  };
  FolderPlan plan;
  plan.files[""] = {
      {kArchiveFile, [&](const std::filesystem::path& file) { write_result_h5(result, shared, scene_text, file); }},
      text_file(kPageFile, [&] { return page.text(folder.empty() ? "." : folder.string()); }),
      poses};
  write_result(result, plan, [&] { return summary_json(result); }, folder);
}

}  // namespace fulgor::dynamics
