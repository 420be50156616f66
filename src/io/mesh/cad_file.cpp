#include "io/mesh/cad_file.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "geometry/true_faces.hpp"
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

Mesh converted_mesh(Conversion conversion, Tessellation in_mm, Diagnostics& diagnostics) {
  const double tolerance = in_mm.tolerance.value_or(kUsualChordTolerance);
  check_chord_tolerance(tolerance, conversion.named_at);
  conversion.extension = ".mesh.zst";
  conversion.key =
      Hash().add(formatted("{} {} {} {}", kConverterVersion, tolerance, int(in_mm.faces), conversion.key)).hex();
  conversion.options = {"--tolerance", formatted("{}", tolerance)};
  if (in_mm.faces == Faces::true_surfaces) conversion.options.emplace_back("--coarse");
  Mesh mesh;
  read_converted(conversion,
                 [&](const fs::path& stored) { mesh = read_stored_mesh(stored, conversion.named_at, diagnostics); });
  return mesh;
}

Mesh read_cad(const fs::path& file, std::string_view bytes, std::string_view named_at, Tessellation in_mm,
              Diagnostics& diagnostics) {
  Diagnostics of_conversion;
  Mesh mesh = converted_mesh({.file = file,
                              .named_at = named_at,
                              .key = Hash().add(std::array{cad_format(file).value()}).add(bytes).hex(),
                              .cure = "Try a larger tolerance, or export the model again as STEP or as a mesh"},
                             in_mm, of_conversion);
  if (mesh.true_faces) {
    const auto faces = std::make_shared<TrueFaces>(*mesh.true_faces);
    faces->cad_file = fs::absolute(file);
    mesh.true_faces = faces;
  }
  if (in_mm.faces == Faces::facets)
    diagnostics.note(file.string(),
                     formatted("Its surfaces are traced as {} triangles, with a chord tolerance of {} mm.",
                               mesh.triangles.size(), in_mm.tolerance.value_or(kUsualChordTolerance)));
  diagnostics.add(of_conversion, file.string());
  return mesh;
}

}  // namespace fulgor
