// What a face does to light. Angles are in degrees, and wavelengths, films and roughness in nm.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fulgor/optics/aim.hpp"
#include "fulgor/optics/measured.hpp"

namespace fulgor::optics {

struct Layer {
  Origin origin;
  double index = 1;
  double extinction = 0;
  double thickness = 0;
  std::string material;  ///< If set, it replaces `index` and `extinction`.
};

enum class ScatterModel : std::uint8_t { lambertian, harvey, abg, gaussian, k_correlation, table };

/// The model that a scene file names by this word, which need not have an enumerator. Throws InputError for an unknown
/// word.
ScatterModel scatter_model(std::string_view word);

/// Which total a measured BSDF gets where its stated one is not its integral.
enum class BsdfTotal : std::uint8_t { stated, integral };

/// Delta is the distance between the scattered and the specular direction, both projected on the surface.
struct Scatter {
  Origin origin;
  ScatterModel model = ScatterModel::lambertian;
  /// Lambertian or Gaussian: the fractions that are scattered. Other models: factors on the BSDF for each side.
  /// If both of those are 0, the BSDF is a reflected one, or on the side that its table was measured on.
  double reflect = 0;
  double transmit = 0;
  std::int64_t children = 1;

  double b0 = 0, l = 0;   ///< Harvey: b0 (1 + (Delta / l)^2)^(s / 2)
  double s = 0;           ///< Harvey's slope, below 0; or K-correlation's, above 0.
  double a = 0, g = 0;    ///< ABg: a / (b + Delta^g)
  double b = 0;           ///< ABg; or for K-correlation, 2 pi times the correlation length.
  double sigma = 0;       ///< Gaussian: exp(-(Delta / sigma)^2). K-correlation: the roughness.
  double wavelength = 0;  ///< K-correlation: `sigma` counts spatial frequencies up to 1 / this.
  double delta_n = 2;     ///< K-correlation: the step in index, which is 2 for a mirror.
  std::optional<BsdfTable> table;
  BsdfTotal total = BsdfTotal::stated;
  std::vector<Aim> aim;                      ///< The aims of all a finish's scatter serve all of it.
  std::map<std::string, double> parameters;  ///< By key: the numbers of a model that has no fields above.
};

/// An axis lies in the face's xy plane, at an angle from x towards y.
struct Polarizer {
  Origin origin;
  double axis = 0;
  double leak = 0;  ///< The share of the crossed polarisation that passes.
};

struct Retarder {
  Origin origin;
  double axis = 0;  ///< The fast one.
  double waves = 0.25;
  std::optional<double> wavelength;  ///< If set, `waves` holds there, and goes as 1 / wavelength.
};

struct GratingOrder {
  Origin origin;
  std::int64_t order = 0;
  double reflect = 0;
  double transmit = 0;
};

/// Its grooves are where equally spaced planes cut the face.
struct Grating {
  Origin origin;
  double lines_per_mm = 0;
  double axis = 0;  ///< Across the grooves. Positive orders are turned towards it.
  std::vector<GratingOrder> orders;
};

struct Finish {
  Origin origin;
  double reflect = 0;
  double transmit = 0;
  std::optional<std::vector<Layer>> coating;  ///< Outermost first. Set but empty: a bare Fresnel face.
  std::vector<Scatter> scatter;
  std::string metal;  ///< An opaque material under the coating, in place of what lies beyond the face.
  std::optional<CoatingTable> table;
  std::optional<Polarizer> polarizer;  ///< This and the next act on transmitted light.
  std::optional<Retarder> retarder;
  std::optional<Grating> grating;
  std::optional<double> focal_length;  ///< If set, a flat thin face is an ideal lens.
};

}  // namespace fulgor::optics
