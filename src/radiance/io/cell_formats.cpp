#include "radiance/io/cell_formats.hpp"

#include <array>
#include <vector>

#include "core/words.hpp"

namespace fulgor {
namespace {

constexpr auto kCellFormats = std::to_array<CellFormat>({
    {".vtk", CellFamily::vtk_legacy, true}, {".vtu", CellFamily::vtk_xml, true},
    {".vts", CellFamily::vtk_xml, true},    {".vtr", CellFamily::vtk_xml, true},
    {".vti", CellFamily::vtk_xml, true},    {".pvtu", CellFamily::vtk_xml},
    {".pvts", CellFamily::vtk_xml},         {".pvtr", CellFamily::vtk_xml},
    {".pvti", CellFamily::vtk_xml},         {".vtm", CellFamily::vtk_xml},
    {".vtkhdf", CellFamily::vtk_hdf},       {".cgns", CellFamily::cgns},
    {".e", CellFamily::exodus, true},       {".exo", CellFamily::exodus, true},
    {".ex2", CellFamily::exodus, true},     {".foam", CellFamily::foam},
    {".case", CellFamily::ensight},         {".encas", CellFamily::ensight},
    {".cas", CellFamily::fluent},
});

}  // namespace

const CellFormat* cell_format(const std::filesystem::path& file) {
  const std::string name = upper_case(file.filename().string());
  for (const CellFormat& format : kCellFormats)
    if (name.ends_with(upper_case(format.extension))) return &format;
  return nullptr;
}

std::string cell_extensions() {
  std::vector<std::string> extensions;
  extensions.reserve(kCellFormats.size());
  for (const CellFormat& format : kCellFormats) extensions.emplace_back(format.extension);
  return listed(extensions);
}

}  // namespace fulgor
