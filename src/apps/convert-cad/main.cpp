// fulgor-convert-cad: the only program that links OpenCASCADE.
#include <Standard_Failure.hxx>
#include <iostream>

#include "apps/convert-cad/convert.hpp"
#include "apps/convert/request.hpp"
#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/cad_file.hpp"
#include "io/stored/stored_data.hpp"

namespace fulgor::convert {
namespace {

/// The file of a Boolean means nothing to the user.
std::string place_of(const Request& request) { return request.is_boolean() ? "its Boolean" : request.input.string(); }

void convert_cad(const Request& request) try {
  const double tolerance = request.tolerance.value_or(kUsualChordTolerance);
  Diagnostics diagnostics;
  const std::vector<Body> bodies =
      request.is_boolean() ? boolean_bodies(request.input, diagnostics) : read_bodies(request.input, diagnostics);
  const Mesh mesh = tessellate(bodies, tolerance, request.faces, place_of(request), diagnostics);
  save(request.output, [&](const std::filesystem::path& to) { write_stored(mesh, to, diagnostics); }, diagnostics);
  std::cout << formatted("{}: solids {}, faces {}, triangles {}, chord tolerance {} mm\n", request.output.string(),
                         bodies.size(), mesh.faces.size(), mesh.triangles.size(), tolerance);
} catch (const Standard_Failure& failure) {
  throw InputError(place_of(request),
                   formatted("OpenCASCADE gave up on it ({} {})", failure.ExceptionType(), in_quotes(failure.what())),
                   "Repair the model in the CAD program, or export it anew");
}

}  // namespace
}  // namespace fulgor::convert

int main(int count, char** words) { fulgor::convert::serve({words + 1, words + count}, fulgor::convert::convert_cad); }
