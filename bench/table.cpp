#include "table.hpp"

#include <cmath>
#include <cstdint>
#include <format>
#include <iostream>
#include <map>
#include <optional>

namespace {

enum class Limit : std::uint8_t { most_ms, least_rate, most_times, most_times_for_each, least_times_faster };

struct Target {
  Limit limit;
  double value;
  std::string other;  ///< The row that a ratio is taken to.
};

/// Those in ms and in rates are for an H100, but for the CPU's.
const std::map<std::string, Target> kTargets{{"ghosts", {Limit::most_ms, 70}},
                                             {"lens", {Limit::most_ms, 105}},
                                             {"phone", {Limit::most_ms, 65}},
                                             {"camera", {Limit::most_ms, 170}},
                                             {"telescope-plain", {Limit::most_ms, 75}},
                                             {"sphere", {Limit::most_ms, 150}},
                                             {"spectrometer", {Limit::most_ms, 115}},
                                             {"collimator", {Limit::most_ms, 150}},
                                             {"ghosts-full", {Limit::most_times, 2.5, "ghosts"}},
                                             {"ghosts-double", {Limit::most_times, 2.5, "ghosts"}},
                                             {"mesh", {Limit::most_ms, 95}},
                                             {"wide", {Limit::most_times_for_each, 1.2, "wide-as-narrow"}},
                                             {"huge", {Limit::most_ms, 1100}},
                                             {"spot", {Limit::least_times_faster, 100, "spot-monte-carlo"}},
                                             {"telescope", {Limit::least_times_faster, 100, "telescope-monte-carlo"}},
                                             {"plume", {Limit::least_rate, 150e9}},
                                             {"plume-33", {Limit::most_times_for_each, 1.3, "plume"}},
                                             {"plume-100", {Limit::most_times_for_each, 1.3, "plume"}},
                                             {"soup", {Limit::least_times_faster, 1.3, "soup-baseline"}},
                                             {"plume-fine", {Limit::least_rate, 250e9}},
                                             {"lines", {Limit::most_ms, 0.3}},
                                             {"spin", {Limit::most_ms, 1}},
                                             {"pile impact", {Limit::most_ms, 16}},
                                             {"pile settled", {Limit::most_ms, 16}},
                                             {"pyramids", {Limit::most_ms, 6}},
                                             {"pyramids struck", {Limit::most_ms, 6}},
                                             {"sort", {Limit::most_ms, 0.109}},  // 1.25 times CUB's.
                                             {"cpu-ghosts", {Limit::least_rate, 105e6}},
                                             {"cpu-lens", {Limit::least_times_faster, 20, "optiland"}},
                                             {"cpu-mesh", {Limit::least_times_faster, 1, "mitsuba-llvm"}},
                                             {"cpu-pile impact", {Limit::least_times_faster, 1, "jolt impact"}},
                                             {"cpu-pile settled", {Limit::least_times_faster, 1, "jolt settled"}}};

/// The scenes as users run them, and their times in ms with version 0.1.0 on an H100.
const std::map<std::string, double> kFirstRelease{
    {"ghosts", 226},  {"lens", 417},         {"phone", 255},       {"camera", 667}, {"telescope-plain", 231},
    {"sphere", 4421}, {"spectrometer", 466}, {"collimator", 2031}, {"huge", 5560}};

const Timing* find_row(const Table& table, const std::string& name) {
  const auto found = std::ranges::find(table, name, &Timing::name);
  return found == table.end() ? nullptr : &*found;
}

std::string words_of(const Target& target) {
  switch (target.limit) {
    case Limit::most_ms:
      return std::format("{:g} ms", target.value);
    case Limit::least_rate:
      return std::format("{:g} a second", target.value);
    case Limit::most_times:
      return std::format("{:g} x the time of {}", target.value, target.other);
    case Limit::most_times_for_each:
      return std::format("{:g} x {}, for equal work", target.value, target.other);
    case Limit::least_times_faster:
      return std::format("{:g} x as fast as {}", target.value, target.other);
  }
  return {};
}

/// In the terms of the target. Unset if the other row was not run.
std::optional<double> reached(const Target& target, const Timing& row, const Timing* other) {
  if (target.limit == Limit::most_ms) return row.ms;
  if (target.limit == Limit::least_rate) return 1e3 * row.work / row.ms;
  if (other == nullptr) return std::nullopt;
  if (target.limit == Limit::least_times_faster) return other->ms / row.ms;
  return row.ms / other->ms * (target.limit == Limit::most_times_for_each ? other->work / row.work : 1);
}

std::string against_target(const Target& target, const Timing& row, const Table& table) {
  const Timing* other = find_row(table, target.other);
  const std::optional<double> value = reached(target, row, other);
  if (!value) return std::format("{:<37} unknown: {} was not run", words_of(target), target.other);
  const bool is_least = target.limit == Limit::least_rate || target.limit == Limit::least_times_faster;
  const bool is_met = is_least ? *value >= target.value : *value <= target.value;
  const bool counts = row.passed && (other == nullptr || other->passed);
  return std::format("{:<37} {}: {:.4g}", words_of(target), !counts ? "void" : is_met ? "met" : "MISSED", *value);
}

void print_line(const std::string& name, const Timing& row, const std::string& remark) {
  std::cout << std::format("{:<22} {:>10.3f}  {}   {}\n", name, row.ms, row.passed ? "pass" : "FAIL", remark);
}

void print_mean_gain(const Table& table) {
  double logarithms = 0;
  for (const auto& [name, ms] : kFirstRelease) {
    const Timing* row = find_row(table, name);
    if (row == nullptr || !row->passed) return;
    logarithms += std::log(ms / row->ms);
  }
  std::cout << std::format("\nThe geometric mean of the gains over 0.1.0 on an H100 is {:.2f}, and its target is 5.\n",
                           std::exp(logarithms / double(kFirstRelease.size())));
}

}  // namespace

void print_table(const Table& table) {
  std::cout << std::format("\n{:<22} {:>10}  check  {:<37} reached\n", "benchmark", "ms", "target");
  for (const Timing& row : table) {
    if (find_row(table, row.peer_of) != nullptr) continue;
    print_line(row.name, row, kTargets.contains(row.name) ? against_target(kTargets.at(row.name), row, table) : "");
    for (const Timing& peer : table)
      if (peer.peer_of == row.name)
        print_line("  " + peer.name, peer, std::format("(fulgor is {:.3g} x as fast)", peer.ms / row.ms));
  }
  print_mean_gain(table);
}
