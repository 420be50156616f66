#include <iostream>

#include "apps/cli/attend.hpp"
#include "apps/cli/numbers.hpp"
#include "core/format.hpp"
#include "io/results/saved_result.hpp"
#include "io/stored/staged_files.hpp"
#include "optics/io/results/answer_report.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::cli {

int explain(const Arguments& arguments) {
  optics::Question question{
      .detector = arguments.detector,
      .filter = arguments.filter,
      .ranking = arguments.sort == "peak" ? optics::Ranking::peak_irradiance : optics::Ranking::power,
      .path = arguments.path};
  question.top = arguments.top.value_or(std::max(question.top, question.path));
  if (arguments.region) question.region = numbers_in<4>("--region", *arguments.region, "X0,Y0,X1,Y1");
  if (arguments.rays) question.rays = count_in("--rays", *arguments.rays);
  const optics::Scene scene = optics::read_checkpoint_head(checkpoint_in(arguments.input)).scene;
  const std::filesystem::path folder = arguments.output.empty() ? arguments.input / "explain" : arguments.output;
  const std::optional<SavedResult> earlier = saved_result_in(folder);
  if (std::error_code missing;
      std::filesystem::exists(checkpoint_in(folder), missing) || (earlier && earlier->command != "explain"))
    throw InputError(folder.string(), "the explanation would replace the report of the job there",
                     "Give -o another folder");
  const IsTaken is_taken = users_files_in(folder);
  for (const char* name : kExplanationFiles)
    if (is_taken(name))
      throw InputError((folder / name).string(), "the explanation would replace this file", "Give -o another folder");
  check_writable(folder);

  const std::optional<optics::Explanation> answer = optics::explain(arguments.input, question, attended(arguments));
  if (!answer) return kInterrupted;
  std::cout << (arguments.json ? explanation_json(*answer) : explanation_text(*answer)) << std::flush;
  const auto& [x0, y0, x1, y1] = answer->region;
  const std::string subject = formatted("only the light in {:g},{:g},{:g},{:g}{}", x0, y0, x1, y1,
                                        answer->filter.empty() ? "" : " that is " + answer->filter);
  write_explanation(*answer, run_page(scene, answer->replay, arguments.input, subject), folder);
  if (!arguments.json) std::cout << formatted("\n{:<10} {}\n", "saved in", folder.string());
  return kDone;
}

}  // namespace fulgor::cli
