// fulgor-convert: hands a file to fulgor-convert-cad or fulgor-convert-cfd. Their libraries are large, and a bad file
// can crash them, so each is a program of its own that an installation may lack.
#include <unistd.h>

#include <iostream>

#include "apps/convert/request.hpp"
#include "core/format.hpp"
#include "core/system.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/cad_file.hpp"
#include "io/mesh/converter.hpp"
#include "radiance/io/cell_formats.hpp"

namespace fulgor::convert {
namespace {

/// Replaces this process, whose arguments are `words`.
void hand_over(const Request& request, char** words) {
  const std::string name = request.is_cad() ? "fulgor-convert-cad" : "fulgor-convert-cfd";
  execv((system::program_file().parent_path() / name).c_str(), words);
  throw InputError(request.input.string(), formatted("it needs {}, which this installation lacks", name),
                   "Install fulgor from a git URL, or point FULGOR_CONVERT at the fulgor-convert of a checkout or of "
                   "`./dev bundle --convert`, or convert the file on another machine");
}

}  // namespace
}  // namespace fulgor::convert

int main(int count, char** words) {
  using namespace fulgor;
  const std::string_view first = count > 1 ? words[1] : "";
  if (first == "-h" || first == "--help") {
    std::cout << formatted(
        "{}\nTurns a CAD model into triangles that lie within MM of it; by default {}.\n"
        "With --coarse, only outlines do. That serves optics, whose rays meet the true surfaces.\n"
        "Stores the cells and fields of a file that ends in {}.\n",
        convert::kUsage, kUsualChordTolerance, cell_extensions());
  } else if (first == "--version") {
    std::cout << formatted("fulgor-convert {}\n", kConverterVersion);
  } else {
    convert::serve({words + 1, words + count},
                   [&](const convert::Request& request) { convert::hand_over(request, words); });
  }
}
