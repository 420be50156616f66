// The formats of cell meshes that fulgor-convert reads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace fulgor {

enum class CellFamily : std::uint8_t { vtk_legacy, vtk_xml, vtk_hdf, cgns, exodus, foam, ensight, fluent };

struct CellFormat {
  std::string_view extension;
  CellFamily family;
  bool is_one_file = false;  ///< Or else it may draw on others, and its own content says too little for a cache's key.
};

/// By the extension. Null for any other file.
const CellFormat* cell_format(const std::filesystem::path& file);

/// All of them, for a message.
std::string cell_extensions();

}  // namespace fulgor
