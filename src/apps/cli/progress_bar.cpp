#include "apps/cli/progress_bar.hpp"

#include <indicators/progress_bar.hpp>
#include <indicators/termcolor.hpp>
#include <iostream>
#include <memory>

namespace fulgor::cli {

std::function<void(double)> progress_bar() {
  if (!termcolor::_internal::is_atty(std::cerr)) return {};
  namespace option = indicators::option;
  constexpr int kSteps = 100'000;  // The time left is worked out from whole steps.
  const std::shared_ptr<indicators::ProgressBar> bar(
      new indicators::ProgressBar(option::BarWidth{36}, option::MaxProgress{kSteps}, option::ShowPercentage{true},
                                  option::ShowElapsedTime{true}, option::ShowRemainingTime{true},
                                  option::Stream{std::cerr}),
      [](indicators::ProgressBar* finished) {
        delete finished;
        std::cerr << "\r\033[K";
      });
  return [bar](double share) { bar->set_progress(std::size_t(share * (kSteps - 1))); };
}

}  // namespace fulgor::cli
