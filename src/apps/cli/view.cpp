#include <iostream>

#include "apps/cli/input.hpp"
#include "io/stored/staged_files.hpp"
#include "optics/io/results/view_report.hpp"

namespace fulgor::cli {

int view(const Arguments& arguments) {
  const optics::Scene scene = load_input(arguments);
  const std::filesystem::path folder = result_folder(arguments);
  check_writable(folder);
  const optics::Preview preview = optics::preview_of(scene);
  const std::filesystem::path page = folder / "view.html";
  write_atomically(page, optics::view_page(preview, arguments.input.string()));
  std::cout << (arguments.json ? optics::view_json(preview, page) : optics::view_text(preview, page));
  return kDone;
}

}  // namespace fulgor::cli
