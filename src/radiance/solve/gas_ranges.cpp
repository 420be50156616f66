#include <algorithm>
#include <cmath>
#include <numeric>

#include "radiance/solve/groups.hpp"

namespace fulgor::radiance {

GasSurvey::GasSurvey(const Model& model, const SpectralTables& spectral_tables)
    : spectral_tables_(spectral_tables), middle_wavenumber_(spectral_tables.wavenumbers[spectral_tables.points() / 2]) {
  for (std::size_t i = 0; i < model.states.size(); i += model.state_stride)
    c2_over_ts_.add(kSecondRadiationConstant / model.states[i + kTemperature]);
  for (std::size_t row = 0; row < spectral_tables.rows(); ++row) {
    const std::span values =
        std::span(spectral_tables.cross_sections).subspan(row * spectral_tables.points(), spectral_tables.points());
    row_means_.push_back(std::accumulate(values.begin(), values.end(), 0.0) / double(values.size()));
  }
  for (Class& each : classes_) each.amounts.resize(spectral_tables.rows());
}

void GasSurvey::add_emission(double emissivity, double c2_over_t) {
  if (emissivity == 0) return;
  const double weight = emissivity * planck(1.0, middle_wavenumber_, c2_over_t);
  moments_ = {moments_[0] + weight, moments_[1] + weight * c2_over_t, moments_[2] + weight * c2_over_t * c2_over_t};
}

void GasSurvey::add(const RayPath& path, double share, double importance) {
  const std::vector<TermStrides>& strides = spectral_tables_.layout.strides;
  const double span = max(std::log(c2_over_ts_.most / c2_over_ts_.least), 1e-3);
  std::array<bool, kClasses> is_met{};
  for (std::size_t first = 0; first < path.parts.size(); first += 1 + strides.size()) {
    const StepHead<double> head = path.parts[first].head;
    const double c2_over_t = (head.near_c2_over_t + head.far_c2_over_t) / 2;
    const auto number =
        std::size_t(std::clamp(std::log(c2_over_t / c2_over_ts_.least) / span * kClasses, 0.0, kClasses - 1.0));
    Class& gas = classes_.at(number);
    gas.grey_depth += importance * head.grey_depth;
    gas.soot_depth += importance * head.soot_depth;
    double depth = head.grey_depth + head.soot_depth * middle_wavenumber_;
    for (std::size_t i = 0; i < strides.size(); ++i) {
      const Term<double> term = path.parts[first + 1 + i].term;
      // The nearest node is near enough.
      const std::size_t row = std::size_t(term.row) + (term.heat_blend > 0.5 ? strides[i].heat : 0) +
                              (term.inner_blend > 0.5 ? strides[i].inner : 0);
      gas.amounts[row] += importance * term.amount;
      depth += term.amount * row_means_[row];
    }
    is_met.at(number) = is_met.at(number) || depth > 0;
    add_emission(-share * std::expm1(-depth), c2_over_t);
  }
  for (std::size_t i = 0; i < kClasses; ++i) classes_.at(i).importance += is_met.at(i) ? importance : 0;
  for (int body = 0; body < 2; ++body) add_emission(share * path.glow.weight[body], path.glow.c2_over_t[body]);
}

std::vector<std::vector<double>> GasSurvey::depths() const {
  std::vector<std::vector<double>> depths;
  const std::size_t points = spectral_tables_.points();
  for (const Class& gas : classes_) {
    if (gas.importance == 0) continue;
    std::vector<double>& depth = depths.emplace_back(points);
    for (std::size_t i = 0; i < points; ++i)
      depth[i] = (gas.grey_depth + gas.soot_depth * spectral_tables_.wavenumbers[i]) / gas.importance;
    for (std::size_t row = 0; row < gas.amounts.size(); ++row) {
      const double amount = gas.amounts[row] / gas.importance;
      for (std::size_t i = 0; amount > 0 && i < points; ++i)
        depth[i] += amount * spectral_tables_.cross_sections[row * points + i];
    }
  }
  return depths;
}

std::array<double, 2> GasSurvey::c2_over_t() const {
  if (!(moments_[0] > 0)) return {1 / middle_wavenumber_, 0};
  const double mean = moments_[1] / moments_[0];
  return {mean, std::sqrt(max(moments_[2] / moments_[0] - mean * mean, 0.0))};
}

}  // namespace fulgor::radiance
