// fulgor's own files for the bulk data of a radiance scene. They hold no name or line of the file that it came from.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fulgor/radiance/scene.hpp"
#include "io/named_file.hpp"
#include "radiance/scene/keys/number_list.hpp"

namespace fulgor::radiance {

template <class T, class... Kinds>
concept OneOf = (std::is_same_v<T, Kinds> || ...);

template <class T>
concept StoredData =
    OneOf<T, LineList, PartitionSums, AbsorptionTable, Regions, AtmosphereProfile, RayList, Curve, NumberList>;

/// As in stored_data.hpp.
template <StoredData T>
std::string stored_name(const T& data);
template <StoredData T>
void write_stored(const T& data, const std::filesystem::path& file);
template <StoredData T>
T read_stored_data(const NamedFile& file);

}  // namespace fulgor::radiance
