#include "dynamics/io/results/page.hpp"
#include "dynamics/io/results/report.hpp"
#include "io/results/archive.hpp"

namespace fulgor::dynamics {

void write_result_folder(Result& result, const HistorySource& history, const std::string& scene_text,
                         const PlannedFile& poses, const std::filesystem::path& folder) {
  DynamicsPage page(result);
  // The history is read from the disk once, for both.
  const auto stretches = [&](const FieldSink& archive) {
    history([&](const History& stretch) {
      archive(history_fields(result, stretch));
      page.add(stretch);
    });
  };
  FolderPlan plan;
  plan.files[""] = {
      {kArchiveFile,
       [&](const std::filesystem::path& file) { write_archive(file, scene_text, fields_of(result, {}), stretches); }},
      page_file(folder, [&](const std::string& title) { return page.text(title); }),
      poses};
  write_result(result, plan, folder);
}

}  // namespace fulgor::dynamics
