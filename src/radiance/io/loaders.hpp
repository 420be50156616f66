// Reads the files that the keys of a radiance scene name. TableReader finds each function by the types of its
// arguments.
#pragma once

#include "io/scene/mesh_loader.hpp"
#include "radiance/io/bulk_data.hpp"
#include "radiance/io/field_units.hpp"
#include "radiance/io/stored_data.hpp"
#include "radiance/io/volume_files.hpp"
#include "radiance/scene/keys/scene.hpp"

namespace fulgor::radiance {

/// Which lines of a file are wanted.
struct LineChoice {
  std::string species;
  std::array<double, 2> window;  ///< cm-1
};

inline void load(const std::vector<NamedFile>& files, LineList& lines, const LineChoice& choice) {
  lines = load_lines(files, choice.species, choice.window);
}
inline void load(const std::vector<NamedFile>& files, AtmosphereProfile& profile, const Volume& /*volume*/) {
  profile = load_atmosphere(files);
}
inline void load(const NamedFile& file, NumberList& list, std::monostate /*owner*/) {
  list = read_stored_data<NumberList>(file);
}
inline void load(const NamedFile& file, PartitionSums& sums, const Isotopologue& isotopologue) {
  sums = load_partition_sums(file, isotopologue.number);
}
inline void load(const NamedFile& file, AbsorptionTable& table, const Species& /*species*/) {
  table = load_absorption_table(file);
}
inline void load(const NamedFile& file, AbsorptionTable& table, MalkmusFile /*tag*/) {
  table = load_malkmus_table(file);
}
inline void load(const NamedFile& file, CellMesh& cells, const Volume& /*volume*/) { cells = read_cells(file); }
inline void load(const NamedFile& file, Soup& soup, const Volume& /*volume*/) { soup = read_soup(file); }
inline void load(const NamedFile& file, Regions& regions, const Volume& /*volume*/) { regions = load_regions(file); }
inline void load(const NamedFile& file, RayList& rays, const Sensor& /*sensor*/) { rays = load_ray_list(file); }
inline void load(const NamedFile& file, Curve& curve, const Band& band) { curve = load_filter(file, band.unit); }
inline void load(const NamedFile& file, Curve& curve, const Slit& slit) { curve = load_slit(file, slit.unit); }

}  // namespace fulgor::radiance
