// Times the benchmarks through the path that any scene takes, and ends with a table of them against their targets.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <format>
#include <iostream>

#include "automatic.hpp"
#include "baseline.hpp"
#include "cpu.hpp"
#include "dynamics.hpp"
#include "job/scheduler/open_device.hpp"
#include "optics.hpp"
#include "radiance.hpp"

namespace {

struct Suite {
  Names all;
  void (*run)(const Names&, const Options&, Table&);
  bool needs_gpu = true;
};

Names names_in(const std::vector<Suite>& suites, bool has_gpu = true) {
  Names names;
  for (const Suite& suite : suites)
    if (has_gpu || !suite.needs_gpu) names.insert(names.end(), suite.all.begin(), suite.all.end());
  return names;
}

bool run_benchmarks(const std::vector<Suite>& suites, Names names, const Options& options,
                    const std::filesystem::path& baseline) {
  if (names.empty()) {
    const fulgor::OpenDevice open = fulgor::open_device({});
    if (!open.device->is_gpu()) std::cout << "The GPU's benchmarks are left out. " << open.choice << "\n\n";
    names = names_in(suites, open.device->is_gpu());
  }
  Table table;
  if (!baseline.empty()) table.push_back(run_ghost_baseline(baseline));
  for (const Suite& suite : suites) {
    Names chosen = names;
    std::erase_if(chosen, [&](const std::string& name) { return std::ranges::count(suite.all, name) == 0; });
    if (!chosen.empty()) suite.run(chosen, options, table);
  }
  print_table(table);
  return std::ranges::all_of(table, &Timing::passed);
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<Suite> suites{{optics_benchmarks(), run_optics},
                                  {radiance_benchmarks(), run_radiance},
                                  {dynamics_benchmarks(), run_dynamics},
                                  {cpu_benchmarks(), run_cpu, false}};
  const bool is_automatic = count > 1 && words[1] == std::string_view("--automatic");
  Names names;
  Options options;
  AutomaticOptions automatic;
  std::filesystem::path baseline;
  CLI::App parser("Times the benchmarks. The exit status tells of failed checks, and not of missed targets.");
  parser.add_option("NAME", names, "By default all that can run here")
      ->check(CLI::IsMember(is_automatic ? automatic_examples() : names_in(suites)));
  parser.option_defaults()->take_last();
  parser.add_flag("--automatic", "As the first word: compare automatic allocation with the plain modes instead")
      ->check([&](const std::string& /*value*/) { return is_automatic ? "" : "it must be the first word"; });
  if (is_automatic) {
    parser.add_option("--seconds", automatic.seconds, "How long each plain mode runs")->check(CLI::PositiveNumber);
    parser.add_option("--seeds", automatic.seeds, "How many runs the errors are checked with. 1 leaves that out");
    parser.add_option("--device", automatic.device, "By default cuda");
  } else {
    parser.add_option("--runs", options.runs, "How many runs a median is of")->check(CLI::Range(1, 1'000'000));
    parser.add_option("--slice-ms", options.slice_ms, "The time after which a launch ends");
    parser.add_flag("--profile", options.profiles, "Also time each kernel in a step of dynamics");
    parser.add_option("--peers", options.peers, "The folder that the CPU's peers are installed in");
    parser.add_option("--baseline", baseline, "A .cu file with a kernel of your own for ghosts");
  }
  try {
    parser.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? 0 : 1;
  }
  const bool passed = is_automatic ? compare_automatic(names.empty() ? automatic_examples() : names, automatic)
                                   : run_benchmarks(suites, names, options, baseline);
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "fulgor-bench: " << error.what() << '\n';
  return 1;
}
