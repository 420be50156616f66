// report.html of a run.
#include <algorithm>

#include "core/units.hpp"
#include "core/words.hpp"
#include "io/results/summary_json.hpp"
#include "optics/io/results/fields.hpp"
#include "optics/io/results/page_data.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kMaxAccountsShown = 50;

/// The largest, in order.
PageJson accounts_data(const std::map<std::string, double>& powers) {
  std::vector<std::pair<std::string, double>> sorted(powers.begin(), powers.end());
  std::ranges::stable_sort(sorted, std::greater{}, [](const auto& account) { return account.second; });
  PageJson largest = PageJson::array();
  double rest = 0;
  for (const auto& [name, power] : sorted) {
    if (largest.size() < kMaxAccountsShown)
      largest.push_back({{"name", name}, {"power", power}});
    else
      rest += power;
  }
  return {{"largest", largest}, {"rest", {{"count", sorted.size() - largest.size()}, {"power", rest}}}};
}

}  // namespace

std::string run_page(const Scene& scene, const Result& result, const std::filesystem::path& job_folder,
                     const std::string& subject) {
  const Assembly assembly = assemble(scene);
  const std::string folder = job_folder.empty() ? "." : job_folder.string();
  return page_with("run", subject.empty() ? folder : folder + ": " + subject,
                   {{"units", name_of(scene.units)},
                    {"explain", "fulgor explain " + shell_word(folder.starts_with('-') ? "./" + folder : folder)},
                    {"device", result.device},
                    {"digest", result.digest},
                    {"is_whole", !is_unfinished(result.ending)},
                    {"rays", result.rays},
                    {"rays_planned", result.rays_planned},
                    {"segments", result.segments},
                    {"seconds", result.seconds.solve},
                    {"ledger", json_of(ledger_fields(result.power))},
                    {"emitted", accounts_data(result.emitted)},
                    {"absorbed", accounts_data(result.absorbed)},
                    {"warnings", result.warnings},
                    {"notes", result.notes},
                    {"plan", result.plan},
                    {"geometry", geometry_data(assembly)},
                    {"detectors", detectors_data(result, scene.units, Rounding(size_of(assembly)))}});
}

}  // namespace fulgor::optics
