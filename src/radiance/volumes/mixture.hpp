// The gases of a scene, and the states that its volumes give them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "core/range.hpp"
#include "fulgor/radiance/scene.hpp"
#include "geometry/tetrahedra.hpp"
#include "radiance/kernel/gas.hpp"

namespace fulgor::radiance {

constexpr double kHottest = 1e5;  ///< K
constexpr ValidRange kValidTemperature{
    .least = 1, .most = kHottest, .cure = "Give kelvin, from 1 to 100000. For Celsius, add 273.15"};

/// The states of one volume. Each is a run of numbers in the order of Property.
struct VolumeStates {
  std::vector<double> values;
  /// For each tetrahedron of a cell mesh, the states at its corners.
  std::vector<std::array<std::uint32_t, 4>> corners;
  bool is_graded = false;  ///< Whether they are blended between corners, and not each of a uniform element.
};

class Gases {
 public:
  /// The scene must outlive it. Throws InputError for a species that cannot be used.
  Gases(const Scene& scene, Diagnostics& diagnostics);

  /// Those that absorb, with band models last.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::size_t stride() const { return std::size_t(kPack) * state_packs(int(names_.size())); }

  /// `cells` are the volume's own, if it has any. Throws InputError for a value that cannot be used.
  VolumeStates states_of(const Volume& volume, const Tetrahedra& cells, Diagnostics& diagnostics) const;

  struct Known {
    int absorber = -1;
    std::optional<double> molar_mass;
  };
  /// Unset if the name is neither a species nor a common transparent gas.
  [[nodiscard]] std::optional<Known> find(const std::string& name) const;
  [[noreturn]] void refuse_unknown(const std::string& place, const std::string& name) const;

 private:
  const Scene& scene_;
  std::vector<std::string> names_;
};

/// How many of the profile's levels the volume keeps. Throws InputError.
std::size_t levels_kept(const Volume& volume);

}  // namespace fulgor::radiance
