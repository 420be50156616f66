#include "apps/convert/request.hpp"

#include <iostream>
#include <random>

#include "core/format.hpp"
#include "core/system.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/boolean_request.hpp"
#include "io/mesh/cad_file.hpp"
#include "io/mesh/mesh_file.hpp"
#include "radiance/io/cell_formats.hpp"

namespace fulgor::convert {
namespace {

namespace fs = std::filesystem;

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
    } else if (word == "--coarse") {
      request.faces = Faces::true_surfaces;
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
  const bool is_cad = request.is_cad();
  if (!is_cad && !cell_format(request.input))
    throw InputError("", formatted("the input must end in .step, .stp, .iges, .igs, {}", cell_extensions()), kUsage);
  if (const std::string_view end = is_cad ? ".mesh.zst" : ".cells.zst"; !request.output.string().ends_with(end))
    throw InputError("", formatted("the output must end in {}", end), kUsage);
  if (request.tolerance && !is_cad) throw InputError("", "--tolerance is only for CAD models", kUsage);
  if (request.faces != Faces::facets && !is_cad) throw InputError("", "--coarse is only for CAD models", kUsage);
  if (request.tolerance) check_chord_tolerance(*request.tolerance, "");
  std::error_code error;
  const std::uintmax_t size = fs::file_size(request.input, error);
  if (error) throw InputError(request.input.string(), error.message(), "Check the path");
  if (is_cad && size > kLargestMeshFile) {
    throw InputError(request.input.string(), formatted("it has {} bytes, and the limit is {}", size, kLargestMeshFile),
                     "Export its parts one by one");
  }
}

}  // namespace

bool Request::is_boolean() const { return input.extension() == kBooleanRequestExtension; }
bool Request::is_cad() const { return is_boolean() || cad_format(input); }

void save(const fs::path& file, const std::function<void(const fs::path&)>& write, const Diagnostics& diagnostics) {
  const fs::path partial = formatted("{}.partial-{:08x}", file.string(), std::random_device()());
  try {
    write(partial);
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

int report_failure(const std::exception& error) {
  std::cerr << error.what() << '\n';
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

void serve(std::span<char*> arguments, const std::function<void(const Request&)>& convert) {
  system::end_with_parent();
  int status = 0;
  try {
    const Request request = parse(arguments);
    check(request);
    convert(request);
  } catch (const std::exception& error) {
    status = report_failure(error);
  }
  std::cout.flush();
  std::_Exit(status);  // Taking a library's model apart would only cost time.
}

}  // namespace fulgor::convert
