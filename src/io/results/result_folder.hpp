// What the results of all solvers share: their versions, the names of their files, and the order of writing those.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "core/stopwatch.hpp"
#include "fulgor/job.hpp"
#include "io/stored/staged_files.hpp"

namespace fulgor {

constexpr int kSummaryFormat = 1;
constexpr int kResultFormat = 1;

constexpr const char* kSummaryFile = "summary.json";
constexpr const char* kArchiveFile = "result.h5";
constexpr const char* kPageFile = "report.html";

PlannedFile streamed_file(std::string name, std::function<void(std::ostream&)> write);
/// report.html. `text` is called when the file is written, with the page's title.
PlannedFile page_file(const std::filesystem::path& folder, std::function<std::string(const std::string&)> text);
/// `text` is called when the file is written.
PlannedFile text_file(std::string name, std::function<std::string()> text);

/// The files of a result, which must outlive it. No two have the same name, even in another case.
struct FolderPlan {
  /// The pictures and exports by detector or sensor. Under the empty name are the files of the whole job.
  std::map<std::string, std::vector<PlannedFile>> files;
  Diagnostics diagnostics;               ///< About those files.
  std::function<void()> before_summary;  ///< Waits for other work that counts as saving.

  [[nodiscard]] ResultFiles names() const;
};

/// Whether a file of this name is in the folder and must stay as it is.
using IsTaken = std::function<bool(const std::string& name)>;

/// `name` as part of a file's name. Two long names may give the same.
std::string file_word(std::string_view name);

/// Given files that are named by their endings alone, puts the name of their owner in front, with a number if that is
/// needed to tell them apart or to spare another file. `kind` is "detector" or "sensor".
void name_files(FolderPlan& plan, std::string_view kind, const IsTaken& is_taken);

/// STEM + ENDING or, if that is taken, the first free one of STEM~1 + ENDING and so on.
std::string free_name(const std::string& stem, const std::string& ending, const IsTaken& is_taken);

/// Writes result.h5 if the plan has it, which checks the sizes of the arrays. Then it writes the other files at the
/// same time, and last of all the summary, which also goes into result.h5. No file is replaced until all are written.
/// Throws InputError.
void write_plan(const FolderPlan& plan, const std::function<std::string()>& summary,
                const std::filesystem::path& folder);

/// The same, and records in `result` the names of its files, what there is to say of them, and the time of saving.
template <class Result>
void write_result(Result& result, const FolderPlan& plan, const std::filesystem::path& folder) {
  const Stopwatch saving;
  result.files = plan.names();
  plan.diagnostics.report_to(result);
  const auto timed_summary = [&] {
    if (plan.before_summary) plan.before_summary();
    result.seconds.total += saving.seconds();
    return summary_json(result);
  };
  write_plan(plan, timed_summary, folder);
}

}  // namespace fulgor
