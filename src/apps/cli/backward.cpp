#include <iostream>

#include "apps/cli/attend.hpp"
#include "apps/cli/input.hpp"
#include "apps/cli/numbers.hpp"
#include "optics/io/results/answer_report.hpp"

namespace fulgor::cli {

int backward(const Arguments& arguments) {
  optics::Lookback lookback{.detector = arguments.detector, .temperature = arguments.temperature};
  if (arguments.side == "outside") lookback.side = optics::EmittingSide::outside;
  if (arguments.side == "inside") lookback.side = optics::EmittingSide::inside;
  if (arguments.range) lookback.range = numbers_in<2>("--range", *arguments.range, "FROM,TO in nm");
  if (arguments.rays) lookback.rays = count_in("--rays", *arguments.rays);
  const std::optional<optics::Surroundings> answer = look_back(load_input(arguments), lookback, attended(arguments));
  if (!answer) return kInterrupted;
  std::cout << (arguments.json ? surroundings_json(*answer) : surroundings_text(*answer));
  return kDone;
}

}  // namespace fulgor::cli
