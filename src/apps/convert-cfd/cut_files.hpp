// For three formats, VTK reads on past the end of a file that is cut off, and gives zeros or noise without a word.
#pragma once

#include <filesystem>

namespace fulgor::convert {

/// Whether a netCDF file of the classic kinds, as Exodus uses, is smaller than its arrays.
bool is_cut_netcdf(const std::filesystem::path& file);

/// Whether a little-endian ADF file, as CGNS uses, ends before its header says.
bool is_cut_adf(const std::filesystem::path& file);

/// Whether a legacy VTK file is text that ends within a word. VTK then takes all later values as read.
bool is_unended_legacy_text(const std::filesystem::path& file);

}  // namespace fulgor::convert
