#include "support/figures.hpp"

#include <filesystem>
#include <iostream>

#include "core/format.hpp"
#include "core/system.hpp"

namespace fulgor {
namespace {

bool shows_figures() {
  static const bool is_set = system::environment("FULGOR_FIGURES").has_value();
  return is_set;
}

}  // namespace

void show_figure(const char* what, double found, const char* relation, double other, std::source_location place) {
  if (!shows_figures()) return;
  std::cout << formatted("{}:{}: {} is {:.13g}, {} {:.13g}\n",
                         std::filesystem::path(place.file_name()).filename().string(), place.line(), what, found,
                         relation, other);
}

testing::AssertionResult shown(const testing::AssertionResult& verdict) {
  if (shows_figures()) std::cout << verdict.message() << '\n';
  return verdict;
}

testing::AssertionResult shown_near(const char* what, const char* due, const char* allowed, double found,
                                    double expected, double tolerance, std::source_location place) {
  show_figure(what, found, "near", expected, place);
  return testing::internal::DoubleNearPredFormat(what, due, allowed, found, expected, tolerance);
}

}  // namespace fulgor
