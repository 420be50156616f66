// Fixed spectral groups: points that absorb alike in all of the gas that the sensors see are carried as one.
// The idea is that of opacity binning: Nordlund (1982), Astron. Astrophys. 107, 1. Here k-means chooses the bins.
#pragma once

#include "radiance/solve/tiler.hpp"

namespace fulgor::radiance {

/// What the gas along a sample of rays is like.
class GasSurvey {
 public:
  /// Gas is told apart by its temperature, in this many classes.
  static constexpr std::size_t kClasses = 6;

  /// The spectral tables must outlive it.
  GasSurvey(const Model& model, const SpectralTables& spectral_tables);

  /// Adds the gas along one sample ray, with the share and the importance that the ray stands for.
  void add(const RayPath& path, double share, double importance);

  /// For each class that was met, the optical depth at each point: the mean, by importance, of the rays that met it.
  [[nodiscard]] std::vector<std::vector<double>> depths() const;

  /// The mean and the standard deviation of c2 / T, weighted by what is emitted.
  [[nodiscard]] std::array<double, 2> c2_over_t() const;

 private:
  struct Class {
    std::vector<double> amounts;  ///< The column density on each row of cross-sections.
    double grey_depth = 0, soot_depth = 0;
    double importance = 0;
  };

  void add_emission(double emissivity, double c2_over_t);

  const SpectralTables& spectral_tables_;
  Extent c2_over_ts_;
  double middle_wavenumber_;
  std::vector<double> row_means_;
  std::array<Class, kClasses> classes_;
  std::array<double, 3> moments_{};
};

struct Groups {
  SpectralTables spectral_tables;
  std::vector<int> group_of;  ///< The group of each spectral point.
  std::vector<double> share;  ///< The radiance of each point over that of its group.
};

Groups make_groups(const Model& model, const SpectralTables& spectral_tables, const GasSurvey& gas_survey,
                   std::int64_t most_groups);

/// The channels of an instrument, rewritten to read groups in place of points.
InstrumentRows rows_of(const Instrument& instrument, const Groups& groups);

}  // namespace fulgor::radiance
