#include "radiance/io/stored_data.hpp"

#include <stdexcept>

#include "core/format.hpp"
#include "io/stored/stored_file.hpp"
#include "radiance/spectroscopy/axis.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::uint64_t kMaxStoredEntries = std::uint64_t(1) << 32;
constexpr std::uint64_t kMaxStoredGases = 1 << 16;
static_assert(sizeof(SpectralLine) == 48 && sizeof(SightLine) == 48, "Format 1 holds these, with no padding.");

/// The two sides of `lay_out`, which states a file's content once.
struct DataPacker {
  StoredContent content;

  void array(const std::string& name, const auto& values) { content.add(name, values); }
  void unit(std::optional<SpectralUnit> unit) { content.set("unit", unit ? std::int64_t(*unit) : -1); }
  void window(const std::optional<std::array<double, 2>>& window) {
    content.add("window", window ? std::span<const double>(*window) : std::span<const double>());
  }
  void gases(const std::map<std::string, std::vector<double>>& columns) {
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const auto& [name, values] : columns) {
      content.add(formatted("gas_{}", names.size()), values);
      names.push_back(name);
    }
    content.add_texts("gases", names);
  }
};

struct DataUnpacker {
  StoredReader& reader;

  void array(const std::string& name, auto& values) { reader.read(name, kMaxStoredEntries, values); }
  void unit(std::optional<SpectralUnit>& unit) const {
    const std::int64_t number = reader.integer("unit");
    if (number >= std::ssize(kSpectralUnitNames)) throw std::runtime_error("its unit is not known");
    if (number >= 0) unit = SpectralUnit(number);
  }
  void window(std::optional<std::array<double, 2>>& window) {
    std::vector<double> ends;
    reader.read("window", 2, ends);
    if (!ends.empty()) window = {ends[0], ends.at(1)};
  }
  void gases(std::map<std::string, std::vector<double>>& columns) {
    std::vector<std::vector<double>> values;
    while (std::ssize(values) < reader.integer("gases")) {
      const std::string name = formatted("gas_{}", values.size());
      array(name, values.emplace_back());
    }
    const std::vector<std::string> names = reader.read_texts("gases", kMaxStoredGases);
    for (std::size_t i = 0; i < names.size(); ++i) columns[names[i]] = std::move(values[i]);
  }
};

template <class T>
constexpr StoredKind kKindOfData{std::is_same_v<T, LineList>            ? "lines"
                                 : std::is_same_v<T, PartitionSums>     ? "sums"
                                 : std::is_same_v<T, AbsorptionTable>   ? "table"
                                 : std::is_same_v<T, Regions>           ? "regions"
                                 : std::is_same_v<T, AtmosphereProfile> ? "atmosphere"
                                 : std::is_same_v<T, RayList>           ? "sightlines"
                                 : std::is_same_v<T, Curve>             ? "curve"
                                                                        : "numbers"};

void lay_out_gas(auto& file, auto& table) {
  file.array("temperature", table.temperature);
  file.array("pressure", table.pressure);
  file.array("absorption", table.absorption);
  file.array("soot", table.soot);
  file.gases(table.mole_fractions);
}

/// Whether the arrays fit together is the solver's to check, as it is for those of a caller.
template <class Data>
void lay_out(auto& file, Data& data) {
  using T = std::remove_const_t<Data>;
  if constexpr (std::is_same_v<T, LineList>) {
    file.window(data.window);
    file.array("lines", data.lines);
  } else if constexpr (std::is_same_v<T, PartitionSums>) {
    file.array("temperatures", data.temperatures);
    file.array("sums", data.sums);
  } else if constexpr (std::is_same_v<T, AbsorptionTable>) {
    file.unit(data.unit);
    file.array("points", data.points);
    file.array("temperatures", data.temperatures);
    file.array("pressures", data.pressures);
    file.array("cross_sections", data.cross_sections);
    file.array("overlaps", data.overlaps);
  } else if constexpr (std::is_same_v<T, Regions>) {
    file.array("ids", data.ids);
    lay_out_gas(file, data);
  } else if constexpr (std::is_same_v<T, AtmosphereProfile>) {
    file.array("altitudes", data.altitudes);
    lay_out_gas(file, data);
  } else if constexpr (std::is_same_v<T, RayList>) {
    file.array("rays", data.rays);
  } else if constexpr (std::is_same_v<T, Curve>) {
    file.unit(data.unit);
    file.array("points", data.points);
    file.array("values", data.values);
  } else {
    file.array("values", data.values);
  }
}

}  // namespace

template <StoredData T>
std::string stored_name(const T& data) {
  DataPacker packer{StoredContent(kKindOfData<T>)};
  lay_out(packer, data);
  return packer.content.name();
}

template <StoredData T>
void write_stored(const T& data, const std::filesystem::path& file) {
  DataPacker packer{StoredContent(kKindOfData<T>)};
  lay_out(packer, data);
  packer.content.write(file);
}

template <StoredData T>
T read_stored_data(const NamedFile& file) {
  T data;
  read_stored_file(file.path, kKindOfData<T>, file.named_at, [&](StoredReader& reader) {
    DataUnpacker unpacker{reader};
    lay_out(unpacker, data);
  });
  if constexpr (requires { data.file; }) data.file = file.path.string();
  return data;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define FULGOR_STORED_DATA(T)                                         \
  template std::string stored_name(const T&);                         \
  template void write_stored(const T&, const std::filesystem::path&); \
  template T read_stored_data(const NamedFile&)
// NOLINTEND(bugprone-macro-parentheses)
FULGOR_STORED_DATA(LineList);
FULGOR_STORED_DATA(PartitionSums);
FULGOR_STORED_DATA(AbsorptionTable);
FULGOR_STORED_DATA(Regions);
FULGOR_STORED_DATA(AtmosphereProfile);
FULGOR_STORED_DATA(RayList);
FULGOR_STORED_DATA(Curve);
FULGOR_STORED_DATA(NumberList);
#undef FULGOR_STORED_DATA

}  // namespace fulgor::radiance
