// Files of cells and of labelled triangles. See docs/radiance/volumes.md. Each reader throws InputError.
#pragma once

#include "core/diagnostics.hpp"
#include "fulgor/cell_mesh.hpp"
#include "io/named_file.hpp"

namespace fulgor {

/// By its extension: fulgor's own .cells.zst, a CSV of fields over r and z, or whatever fulgor-convert reads.
CellMesh read_cells(const NamedFile& file);

/// A PLY file whose faces have `front` and `back`, or fulgor's own .soup.zst.
Soup read_soup(const NamedFile& file);

/// As in stored_data.hpp. The names end in ".cells.zst" and ".soup.zst".
std::string stored_name(const CellMesh& mesh);
std::string stored_name(const Soup& soup);
void write_stored(const CellMesh& mesh, const std::filesystem::path& file, const Diagnostics& diagnostics = {});
void write_stored(const Soup& soup, const std::filesystem::path& file);

}  // namespace fulgor
