#include "radiance/spectroscopy/tables/line_sums.hpp"

#include <algorithm>
#include <cmath>

#include "radiance/kernel/lines.hpp"
#include "radiance/kernels.hpp"
#include "radiance/scene/absorbers.hpp"
#include "radiance/spectroscopy/molecules.hpp"

namespace fulgor::radiance {
namespace {

constexpr double kReferenceKelvin = 296;
/// k N_A / c^2, in g/(mol K).
constexpr double kSpeedSquaredPerKelvin = 8314.46261815324 / (299792458.0 * 299792458.0);

/// Lines are summed this many at a time, which bounds the time of an item. The last bits of a sum depend on it.
constexpr int kLinesAtOnce = 1 << 14;
constexpr std::size_t kValuesAtOnce = 1 << 22;

template <class Real>
Wavenumber<Real> in_two_parts(double wavenumber) {
  // Rounded by hand, since an optimiser may drop a cast to float and back.
  const double grid = std::ldexp(double(kEpsilon<Real>), std::ilogb(wavenumber));
  const double coarse = std::round(wavenumber / grid) * grid;
  return {Real(coarse), Real(wavenumber - coarse)};
}

template <class Real>
class LineSummer {
 public:
  LineSummer(const Absorber& absorber, const Axis& axis, const Spectrum& settings, ItemRunner& runner)
      : runner_(runner),
        shape_(runner.load(shape_lines_kernel(settings.precision))),
        sum_(runner.load(sum_lines_kernel(settings.precision))) {
    std::vector<const SpectralLine*> sorted;
    for (const SpectralLine& line : absorber.species.lines->lines)
      if (line.strength > 0) sorted.push_back(&line);
    std::ranges::stable_sort(sorted, {}, &SpectralLine::wavenumber);
    lines_ = {runner.device, line_rows(absorber, sorted), "lines"};

    std::vector<Wavenumber<Real>> points;
    for (std::size_t i = 0; i < axis.points.size(); ++i) {
      const double here = axis.wavenumber(i);
      const auto first_within = [&](double detuning) {
        return int(std::ranges::partition_point(
                       sorted, [&](const SpectralLine* line) { return here - line->wavenumber > detuning; }) -
                   sorted.begin());
      };
      points.push_back(in_two_parts<Real>(here));
      reach_.push_back({first_within(settings.wing), first_within(-settings.wing)});
    }
    points_ = {runner.device, points, "spectral points"};
    device_reach_ = {runner.device, reach_, "spectral points"};
  }

  std::vector<float> operator()(std::span<const LineConditions> states) {
    const std::size_t points = reach_.size();
    const std::size_t at_once = std::max<std::size_t>(kValuesAtOnce / std::max<std::size_t>(points, kLinesAtOnce), 1);
    std::vector<float> values;
    values.reserve(states.size() * points);
    for (std::size_t first = 0; first < states.size(); first += at_once) {
      const std::vector<Real> some = sum(states.subspan(first, std::min(at_once, states.size() - first)));
      values.insert(values.end(), some.begin(), some.end());
    }
    return values;
  }

 private:
  std::vector<LineRow<Real>> line_rows(const Absorber& absorber, const std::vector<const SpectralLine*>& sorted) {
    constexpr double kC2OverT = kSecondRadiationConstant / kReferenceKelvin;
    std::map<int, int> row_of;
    std::vector<LineRow<Real>> rows;
    rows.reserve(sorted.size());
    for (const SpectralLine* line : sorted) {
      const auto [known, is_new] = row_of.try_emplace(line->isotopologue, int(row_of.size()));
      if (is_new)
        isotopologues_.push_back(
            isotopologue_data(absorber.name, absorber.species, molecule_of(absorber), line->isotopologue));
      const double log_strength =
          std::log(line->strength / kCrossSectionUnit / -std::expm1(-kC2OverT * line->wavenumber)) +
          kC2OverT * line->lower_energy;
      rows.push_back({in_two_parts<Real>(line->wavenumber), Real(log_strength), Real(line->lower_energy),
                      line->air_width, line->self_width, line->width_exponent, line->air_shift, known->second});
    }
    return rows;
  }

  [[nodiscard]] std::vector<EmitterRow<Real>> emitter_rows(std::span<const LineConditions> states) const {
    std::vector<EmitterRow<Real>> rows;
    for (const auto& [kelvin, pressure, fraction] : states)
      for (const IsotopologueData& data : isotopologues_)
        rows.push_back({Real(kSecondRadiationConstant / kelvin), Real(std::log(kReferenceKelvin / kelvin)),
                        Real(pressure * (1 - fraction)), Real(pressure * fraction),
                        Real(std::log(data.partition_sum(kReferenceKelvin) / data.partition_sum(kelvin))),
                        Real(kSpeedSquaredPerKelvin * kelvin / data.molar_mass)});
    return rows;
  }

  [[nodiscard]] Range points_reached_by(Range lines) const {
    Range points{int(reach_.size()), 0};
    for (int i = 0; i < int(reach_.size()); ++i)
      if (max(reach_[i].first, lines.first) < min(reach_[i].end, lines.end)) points = {min(points.first, i), i + 1};
    return points;
  }

  std::vector<Real> sum(std::span<const LineConditions> states) {
    const Buffer<EmitterRow<Real>> emitters(runner_.device, emitter_rows(states), "lines");
    std::vector<Real> values(states.size() * reach_.size());
    totals_.make_room(values.size());
    totals_.clear(values.size());
    shapes_.make_room(states.size() * std::min<std::size_t>(lines_.size(), kLinesAtOnce));
    for (int first = 0; first < int(lines_.size()); first += kLinesAtOnce) {
      const Range present{first, min(first + kLinesAtOnce, int(lines_.size()))};
      const Range reached = points_reached_by(present);
      if (reached.size() <= 0) continue;
      runner_.run(shape_,
                  ShapeLines<Real>{lines_.data() + first, emitters.data(), shapes_.data(), u32(present.size()),
                                   u32(isotopologues_.size())},
                  states.size() * present.size());
      runner_.run(sum_,
                  SumLines<Real>{shapes_.data(), points_.data(), device_reach_.data(), totals_.data(),
                                 u32(reach_.size()), present, reached},
                  states.size() * reached.size());
    }
    totals_.download(values);
    return values;
  }

  ItemRunner& runner_;
  Kernel& shape_;
  Kernel& sum_;
  std::vector<IsotopologueData> isotopologues_;
  std::vector<Range> reach_;
  Buffer<LineRow<Real>> lines_{runner_.device, 0, "lines"};
  Buffer<Wavenumber<Real>> points_{runner_.device, 0, "spectral points"};
  Buffer<Range> device_reach_{runner_.device, 0, "spectral points"};
  Buffer<LineShape<Real>> shapes_{runner_.device, 0, "line shapes"};
  Buffer<Real> totals_{runner_.device, 0, "cross-sections"};
};

template <class Real>
LineSums summed_in(const Absorber& absorber, const Axis& axis, const Spectrum& settings, ItemRunner& runner) {
  return [summer = std::make_shared<LineSummer<Real>>(absorber, axis, settings, runner)](
             std::span<const LineConditions> states) { return (*summer)(states); };
}

}  // namespace

LineSums line_sums(const Absorber& absorber, const Axis& axis, const Spectrum& settings, ItemRunner& runner) {
  return (settings.precision == Precision::float32 ? summed_in<float> : summed_in<double>)(absorber, axis, settings,
                                                                                           runner);
}

}  // namespace fulgor::radiance
