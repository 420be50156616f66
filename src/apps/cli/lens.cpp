#include <iostream>

#include "apps/cli/commands.hpp"
#include "optics/io/results/lens_report.hpp"
#include "optics/job/lens_job.hpp"

namespace fulgor::cli {

int lens(const Arguments& arguments) {
  const auto [design, scene] = optics::load_lens(arguments.input, arguments.catalogs);
  std::cout << (arguments.json ? optics::lens_json(design, scene) : optics::lens_text(design, scene));
  return kDone;
}

}  // namespace fulgor::cli
