// The heights of a height field in a file: a text table, or fulgor's own.
#pragma once

#include "fulgor/dynamics/body.hpp"
#include "io/named_file.hpp"

namespace fulgor::dynamics {

/// Each row of a table is a row of the field. Throws InputError.
HeightField load_heights(const NamedFile& file);

/// As in stored_data.hpp.
std::string stored_name(const HeightField& field);
void write_stored(const HeightField& field, const std::filesystem::path& file);

}  // namespace fulgor::dynamics
