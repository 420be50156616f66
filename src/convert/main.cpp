// fulgor-convert: the only program that links OpenCASCADE and VTK, so that fulgor stays small and survives their
// crashes.
#include <Standard_Failure.hxx>
#include <Standard_Version.hxx>
#include <algorithm>
#include <iostream>
#include <random>
#include <span>

#include "convert/convert.hpp"
#include "convert/vtk/read_cells.hpp"
#include "core/format.hpp"
#include "core/system.hpp"
#include "core/words.hpp"
#include "formats/mesh/cad_file.hpp"
#include "formats/mesh/converter.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/radiance/volume_files.hpp"
#include "formats/stored/stored_data.hpp"
#include "fulgor/error.hpp"
#include "geometry/tetrahedra.hpp"

namespace fulgor::convert {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUsage =
    "Usage: fulgor-convert IN.step|IN.iges -o OUT.mesh.zst [--tolerance MM], or fulgor-convert IN.vtu -o OUT.cells.zst";

struct Request {
  fs::path input, output;
  std::optional<double> tolerance;
};

Request parse(std::span<char*> words) {
  Request request;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const auto value = [&] {
      if (++i == words.size()) throw InputError("", formatted("{} needs a value", word), kUsage);
      return std::string_view(words[i]);
    };
    if (word == "-o" || word == "--output") {
      request.output = value();
    } else if (word == "--tolerance") {
      const auto number = number_in<double>(value());
      if (!number) throw InputError(word, formatted("it is {}", in_quotes(words[i])), "Give mm, as in 0.01");
      request.tolerance = number;
    } else if (word.starts_with('-') || (!request.input.empty() && !request.output.empty())) {
      throw InputError("", formatted("{} is not expected", in_quotes(word)), kUsage);
    } else {
      (request.input.empty() ? request.input : request.output) = word;
    }
  }
  return request;
}

void check(const Request& request) {
  const bool is_cad = cad_format(request.input).has_value();
  if (!is_cad && !cell_format(request.input))
    throw InputError("", formatted("the input must end in .step, .stp, .iges, .igs, {}", cell_extensions()), kUsage);
  if (const std::string_view end = is_cad ? ".mesh.zst" : ".cells.zst"; !request.output.string().ends_with(end))
    throw InputError("", formatted("the output must end in {}", end), kUsage);
  if (request.tolerance && !is_cad) throw InputError("", "--tolerance is only for CAD models", kUsage);
  if (request.tolerance) check_chord_tolerance(*request.tolerance, "");
  std::error_code error;
  const std::uintmax_t size = fs::file_size(request.input, error);
  if (error) throw InputError(request.input.string(), error.message(), "Check the path");
  if (is_cad && size > kLargestMeshFile) {
    throw InputError(request.input.string(), formatted("it has {} bytes, and the limit is {}", size, kLargestMeshFile),
                     "Export its parts one by one");
  }
}

/// An earlier file of that name stays until the new one is whole.
template <class AnyMesh>
void save(const AnyMesh& mesh, const fs::path& file, const Diagnostics& diagnostics) {
  const fs::path partial = formatted("{}.partial-{:08x}", file.string(), std::random_device()());
  try {
    write_stored(mesh, partial, diagnostics);
    fs::rename(partial, file);
  } catch (const std::runtime_error& error) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw InputError(file.string(), formatted("cannot write there ({})", error.what()),
                     "Free some space, or choose another place");
  }
  for (const std::string& note : diagnostics.lines(Severity::note)) std::cerr << "note: " << note << '\n';
  for (const std::string& warning : diagnostics.lines(Severity::warning)) std::cerr << "warning: " << warning << '\n';
}

void convert_cells(const Request& request) {
  Diagnostics diagnostics;
  const CellMesh mesh = read_with_vtk(request.input, cell_format(request.input)->family, diagnostics);
  check_cells(mesh, request.input.string());
  save(mesh, request.output, diagnostics);
  std::cout << formatted("{}: points {}, cells {}\n", request.output.string(), mesh.points.size(), mesh.kinds.size());
  for (const auto& [owner, fields] : {std::pair("point", &mesh.point_fields), {"cell", &mesh.cell_fields}}) {
    for (const auto& [name, values] : *fields) {
      const auto [least, most] = std::ranges::minmax(values);
      std::cout << formatted("  {} field {}: {:g} to {:g}\n", owner, toml_string(name), least, most);
    }
  }
}

void convert_cad(const Request& request) try {
  const double tolerance = request.tolerance.value_or(kUsualChordTolerance);
  Diagnostics diagnostics;
  const std::vector<Body> bodies = read_bodies(request.input, diagnostics);
  const Mesh mesh = tessellate(bodies, tolerance, request.input.string(), diagnostics);
  save(mesh, request.output, diagnostics);
  std::cout << formatted("{}: solids {}, faces {}, triangles {}, chord tolerance {} mm\n", request.output.string(),
                         bodies.size(), mesh.faces.size(), mesh.triangles.size(), tolerance);
} catch (const Standard_Failure& failure) {
  throw InputError(request.input.string(),
                   formatted("OpenCASCADE gave up on it ({} {})", failure.ExceptionType(), in_quotes(failure.what())),
                   "Repair the model in the CAD program, or export it anew");
}

int run(std::span<char*> words) try {
  const std::string_view first = words.empty() ? "" : words[0];
  if (first == "-h" || first == "--help") {
    std::cout << formatted(
        "{}\nTurns a CAD model into triangles that lie within MM of it; by default {}.\n"
        "Stores the cells and fields of a file that ends in {}.\n",
        kUsage, kUsualChordTolerance, cell_extensions());
  } else if (first == "--version") {
    std::cout << formatted("fulgor-convert {}, with OpenCASCADE {} and VTK {}\n", kConverterVersion,
                           OCC_VERSION_COMPLETE, vtk_version());
  } else {
    const Request request = parse(words);
    check(request);
    cad_format(request.input) ? convert_cad(request) : convert_cells(request);
  }
  return 0;
} catch (const std::exception& error) {
  return report_failure(error);
}

}  // namespace

int report_failure(const std::exception& error) {
  std::cerr << "fulgor-convert: " << error.what() << '\n';
  return dynamic_cast<const InputError*>(&error) ? 2 : 1;
}
}  // namespace fulgor::convert

int main(int count, char** words) {
  fulgor::system::end_with_parent();
  const int status = fulgor::convert::run(std::span(words + 1, words + count));
  std::cout.flush();
  std::_Exit(status);  // Taking OpenCASCADE's model apart would only cost time.
}
