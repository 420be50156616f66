#include "optics/io/results/sweep_report.hpp"

#include "core/format.hpp"
#include "io/page/page_file.hpp"
#include "io/results/export_text.hpp"
#include "io/results/result_folder.hpp"
#include "io/results/saved_result.hpp"
#include "io/results/summary_json.hpp"
#include "io/results/summary_lines.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kMaxTablesShown = 20;

std::string sweep_csv(const SweepResult& result) {
  std::string csv = std::string(kCsvFirstHeading) +
                    ",step,value,power (W),error (W),of_emitted,of_emitted_error,pst,pst_error,emitted (W),rays\r\n";
  for (std::size_t i = 0; i < result.steps.size(); ++i) {
    const SweepStep& step = result.steps[i];
    for (const auto& [name, detector] : step.detectors) {
      const auto& pst = detector.transmittance;
      csv += formatted("{},{},{},{:.12g},{:.12g},{:.12g},{:.12g},{},{:.12g},{}\r\n", csv_name_cell("detector", name),
                       i + 1, step.value, detector.power, detector.error, detector.of_emitted.value,
                       detector.of_emitted.error, pst ? formatted("{:.12g},{:.12g}", pst->value, pst->error) : ",",
                       step.emitted, step.rays);
    }
  }
  return csv;
}

std::string detector_table(const SweepResult& result, const std::string& name, bool has_pst) {
  const auto row = [&](const auto&... cells) {
    return formatted("{:>12}  {:>12}  {:>8}  {:>12}  {}{:>9}  {}\n", cells...);
  };
  const auto pst_cells = [&](const std::string& value, const std::string& error) {
    return has_pst ? formatted("{:>11}  {:>8}  ", value, error) : "";
  };
  std::string text = formatted("\n{} against {}\n", name, result.sweep.key) +
                     row("value", "power (W)", "error", "of emitted", pst_cells("PST", "error"), "compile s", "folder");
  for (const SweepStep& step : result.steps) {
    const SweptDetector& detector = step.detectors.at(name);
    const Ratio pst = detector.transmittance.value_or(Ratio{});
    text += row(formatted("{:.8g}", step.value), formatted("{:.5e}", detector.power),
                formatted("{:.1e}", detector.error), formatted("{:.5e}", detector.of_emitted.value),
                pst_cells(formatted("{:.4e}", pst.value), formatted("{:.1e}", pst.error)),
                formatted("{:.2f}", step.seconds.compile), step.folder);
  }
  return text;
}

}  // namespace

std::string summary_text(const SweepResult& result) {
  if (result.steps.empty())
    return "No step had finished, so there is no table.\n" + diagnostic_lines(Diagnostics::of(result));
  std::string text =
      device_line(result) + summary_line("swept", formatted("{} of {} steps in {:.3g} s", result.steps.size(),
                                                            result.sweep.steps, result.seconds.total));
  std::size_t shown = 0;
  for (const auto& [name, detector] : result.steps.at(0).detectors) {
    if (++shown > kMaxTablesShown) {
      text += "\nThe other detectors are in sweep.csv.\n";
      break;
    }
    text += detector_table(result, name, detector.transmittance.has_value());
  }
  return text + '\n' + diagnostic_lines(Diagnostics::of(result));
}

std::string summary_json(const SweepResult& result) { return json_text(json_of(fields_of(result))); }

void write_sweep_folder(SweepResult& result, const std::filesystem::path& folder) {
  FolderPlan plan;
  plan.files[""] = {text_file(free_name("sweep", ".csv", users_files_in(folder)), [&] { return sweep_csv(result); }),
                    page_file(folder, [&](const std::string& title) {
                      return page_with("sweep", title, json_of(fields_of(result)));
                    })};
  write_result(result, plan, folder);
}

}  // namespace fulgor::optics
