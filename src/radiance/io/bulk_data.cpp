#include "radiance/io/bulk_data.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/format.hpp"
#include "core/words.hpp"
#include "radiance/io/gas_tables.hpp"
#include "radiance/io/sensor_tables.hpp"
#include "radiance/io/spectroscopy_files.hpp"
#include "radiance/io/stored_data.hpp"
#include "radiance/spectroscopy/axis.hpp"

namespace fulgor::radiance {
namespace {

LineList lines_within(const NamedFile& file, const std::string& species, std::array<double, 2> window) {
  if (!is_stored(file)) {
    LineList list = read_lines(file, species, window);
    list.window = window;
    return list;
  }
  auto list = read_stored_data<LineList>(file);
  if (const auto [from, to] = list.window.value_or(window); window[0] < from || window[1] > to) {
    throw InputError(file.named_at,
                     formatted("the saved lines of {} are those from {} to {} cm-1, and the spectrum with its wings "
                               "needs those from {} to {}",
                               species, from, to, window[0], window[1]),
                     formatted("Name the .par file again, as with --set {}",
                               shell_word(formatted("species.{}.lines=FILE.par", species))));
  }
  return list;
}

/// Editions of a list differ in their last digits, so a line is known by its lower state and its place to 0.01 cm-1.
/// `ends` has where the lines of each file end.
void warn_of_repeated_lines(const std::vector<SpectralLine>& lines, const std::vector<std::size_t>& ends,
                            const std::vector<NamedFile>& files) {
  struct Mark {
    std::tuple<std::int32_t, std::int32_t, double> lower_state;
    double wavenumber;
    std::size_t file;
  };
  std::vector<Mark> marks;
  marks.reserve(lines.size());
  for (const SpectralLine& line : lines) {
    marks.push_back({{line.molecule, line.isotopologue, std::round(100 * line.lower_energy)},
                     line.wavenumber,
                     std::size_t(std::ranges::upper_bound(ends, marks.size()) - ends.begin())});
  }
  std::ranges::sort(marks, {}, [](const Mark& mark) { return std::tie(mark.lower_state, mark.wavenumber, mark.file); });
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> counts;
  for (std::size_t i = 1; i < marks.size(); ++i) {
    const Mark &a = marks[i - 1], &b = marks[i];
    if (a.file == b.file || a.lower_state != b.lower_state || b.wavenumber - a.wavenumber > 0.01) continue;
    ++counts[std::minmax(a.file, b.file)];
    ++i;
  }
  for (const auto& [pair, count] : counts) {
    const NamedFile &first = files[pair.first], &second = files[pair.second];
    second.diagnostics.warn(second.named_at,
                            formatted("{} repeats {} of the lines of {}, and they count twice.", second.path.string(),
                                      count, first.path.string()),
                            "Keep one of the files.");
  }
}

AbsorptionTable table_for_spectrum(const NamedFile& file, AbsorptionTable (*read)(const NamedFile&, SpectralUnit)) {
  if (!is_stored(file)) {
    AbsorptionTable table = read(file, SpectralUnit(file.spectral_unit));
    table.unit = SpectralUnit(file.spectral_unit);
    return table;
  }
  auto table = read_stored_data<AbsorptionTable>(file);
  if (table.unit.value_or(SpectralUnit(file.spectral_unit)) != SpectralUnit(file.spectral_unit)) {
    throw InputError(file.named_at,
                     formatted("the saved table has its points in {}, and the spectrum is in {}", name_of(*table.unit),
                               name_of(SpectralUnit(file.spectral_unit))),
                     "Name the table's own file again, or keep the unit");
  }
  return table;
}

}  // namespace

LineList load_lines(const std::vector<NamedFile>& files, const std::string& species, std::array<double, 2> window) {
  LineList all = lines_within(files.at(0), species, window);
  if (files.size() == 1) return all;
  std::vector<std::size_t> ends{all.lines.size()};
  for (const NamedFile& file : std::span(files).subspan(1)) {
    const LineList more = lines_within(file, species, window);
    all.lines.insert(all.lines.end(), more.lines.begin(), more.lines.end());
    all.file += " and " + more.file;
    ends.push_back(all.lines.size());
  }
  all.window = window;
  warn_of_repeated_lines(all.lines, ends, files);
  return all;
}

PartitionSums load_partition_sums(const NamedFile& file, std::int64_t isotopologue) {
  if (is_stored(file)) return read_stored_data<PartitionSums>(file);
  return read_partition_sums(file, int(isotopologue));
}

AbsorptionTable load_absorption_table(const NamedFile& file) { return table_for_spectrum(file, read_absorption_table); }
AbsorptionTable load_malkmus_table(const NamedFile& file) { return table_for_spectrum(file, read_malkmus_table); }

Regions load_regions(const NamedFile& file) {
  return is_stored(file) ? read_stored_data<Regions>(file) : read_regions(file);
}

AtmosphereProfile load_atmosphere(const std::vector<NamedFile>& files) {
  const auto stored = std::ranges::find_if(files, is_stored);
  if (stored == files.end()) return read_atmosphere(files);
  if (files.size() > 1)
    throw InputError(stored->named_at, "a saved atmosphere cannot be joined with other files", "Name the tables again");
  return read_stored_data<AtmosphereProfile>(*stored);
}

RayList load_ray_list(const NamedFile& file) {
  return is_stored(file) ? read_stored_data<RayList>(file) : read_ray_list(file);
}

Curve load_filter(const NamedFile& file, std::optional<SpectralUnit> unit) {
  return is_stored(file) ? read_stored_data<Curve>(file) : read_filter(file, unit);
}

Curve load_slit(const NamedFile& file, std::optional<SpectralUnit> unit) {
  return is_stored(file) ? read_stored_data<Curve>(file) : read_slit(file, unit);
}

}  // namespace fulgor::radiance
