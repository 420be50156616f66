#include "io/mesh/cad_file.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/converter.hpp"
#include "io/stored/stored_data.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

constexpr double kMinTolerance = 1e-6;
constexpr double kMaxTolerance = 1000;

}  // namespace

std::optional<CadFormat> cad_format(const fs::path& file) {
  const std::string extension = upper_case(file.extension().string());
  if (extension == ".STEP" || extension == ".STP") return CadFormat::step;
  if (extension == ".IGES" || extension == ".IGS") return CadFormat::iges;
  return std::nullopt;
}

void check_chord_tolerance(double tolerance_mm, std::string_view named_at) {
  if (tolerance_mm >= kMinTolerance && tolerance_mm <= kMaxTolerance) return;
  throw InputError(named_at, formatted("the chord tolerance is {} mm", tolerance_mm),
                   formatted("Give one from {} to {} mm", kMinTolerance, kMaxTolerance));
}

Mesh read_cad(const fs::path& file, std::string_view bytes, std::string_view named_at, double tolerance_mm,
              Diagnostics& diagnostics) {
  check_chord_tolerance(tolerance_mm, named_at);
  Diagnostics of_conversion;
  Mesh mesh;
  const std::string how = formatted("{} {} {}", kConverterVersion, int(*cad_format(file)), tolerance_mm);
  read_converted({.file = file,
                  .named_at = named_at,
                  .extension = ".mesh.zst",
                  .key = Hash().add(how).add(bytes).hex(),
                  .options = {"--tolerance", formatted("{}", tolerance_mm)},
                  .cure = "Try a larger tolerance, or export the model again as STEP or as a mesh"},
                 [&](const fs::path& stored) { mesh = read_stored_mesh(stored, named_at, of_conversion); });
  diagnostics.note(file.string(), formatted("Its surfaces are traced as {} triangles, with a chord tolerance of {} mm.",
                                            mesh.triangles.size(), tolerance_mm));
  diagnostics.add(of_conversion, file.string());
  return mesh;
}

}  // namespace fulgor
