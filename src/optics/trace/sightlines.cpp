#include "optics/trace/sightlines.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <ranges>

#include "core/kernel/sobol.hpp"
#include "optics/kernel/lambertian.hpp"

namespace fulgor::optics {
namespace {

constexpr u32 kFanRays = 2048;
constexpr u32 kPartRays = kFanRays / 4;  ///< Each part has a thread, since a GPU waits for the fan.
constexpr std::size_t kMaxImages = 3;
constexpr double kFaintestImage = 0.02;  ///< The faintest image that is aimed at, relative to the brightest.
constexpr std::size_t kFewestLines = 32;

/// Solves a positive definite system by Gauss-Jordan elimination. Its last column is the right-hand side.
std::array<double, 4> solved(std::array<std::array<double, 5>, 4> rows) {
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t other = 0; other < 4; ++other) {
      const double factor = other == i ? 0 : rows.at(other).at(i) / rows.at(i).at(i);
      for (std::size_t column = 0; column < 5; ++column) rows.at(other).at(column) -= factor * rows.at(i).at(column);
    }
  }
  return {rows[0][4] / rows[0][0], rows[1][4] / rows[1][1], rows[2][4] / rows[2][2], rows[3][4] / rows[3][3]};
}

/// The ball that all lines point at. Its centre and nearness minimise the sum of the squares of
/// center - nearness x across each line, while the mean of that along them is 1, so what is minimised is an angle.
AimRow<double> ball_ahead_of(const std::vector<Line<double>>& lines) {
  const auto count = double(lines.size());
  Point middle;
  for (const Line<double>& line : lines) middle = middle + line.origin * (1 / count);
  double spread = 1e-30;
  for (const Line<double>& line : lines) spread = max(spread, length(line.origin - middle));

  std::array<std::array<double, 5>, 4> system{};
  for (const auto& [origin, d] : lines) {
    const std::array<Point, 4> terms{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, (middle - origin) * (1 / spread)}};
    for (std::size_t i = 0; i < 4; ++i) {
      for (std::size_t j = 0; j < 4; ++j) system.at(i).at(j) += dot(across(terms.at(i), d), terms.at(j));
      system.at(i).at(i) += 1e-12;  // Lines that meet exactly would leave it singular.
      system.at(i)[4] += dot(terms.at(i), d);
    }
  }
  const std::array<double, 4> best = solved(system);
  double along = 0;
  for (std::size_t i = 0; i < 4; ++i) along += best.at(i) * system.at(i)[4] / count;
  const double nearness = best[3] / spread / along;
  AimRow<double> ball{Point{best[0], best[1], best[2]} * (1 / along) + middle * nearness, nearness, 1e-6};
  for (const auto& [origin, d] : lines) {
    const Point toward = ball.center - origin * nearness;
    ball.radius = max(ball.radius, length(dot(toward, d) > 0 ? across(toward, d) : toward));
  }
  ball.radius *= 1.1 + 2 / std::sqrt(count);  // What the fan missed would get no aimed ray, and be noisy.
  return ball;
}

u64 route_of(const RaySegment& leg) { return leg.events == 0 ? 0 : leg.history.path; }

/// Half of the fan goes to the mirrors and lenses, which may be too small to be found by chance.
Line<double> ray_of_fan(u32 index, const Box& target, const std::vector<Box>& optics) {
  const auto within = [](const Box& box, Sample2<double> point, double depth) {
    return point_in(box, {point.u, point.v, depth});
  };
  const auto point = [&](Purpose purpose) { return Sample2<double>::of(sobol_pair(index, 0, purpose)); };
  const Point start = within(target, point(kForPosition), 0.5);
  if (index < kFanRays)
    return {start,
            target.pose.axes.to_parent(Lambertian<double>::sample(point(kForDirection))) * (index % 2 == 0 ? 1 : -1)};
  return {start, normalized(within(optics[index % optics.size()], point(kForDirection), point(kForCell).u) - start)};
}

}  // namespace

Sightlines::Sightlines(const Model& model, const Target& target) : direct_(target.direct) {
  std::vector<Box> optics;
  for (const NamedFace& face : model.names.faces)
    if (face.is_specular && face.flat_row != target.flat_row) optics.push_back(face.bounds);
  const auto follow_part = [&](u32 first) {
    std::vector<RaySegment> legs;
    for (u32 index = first; index < first + kPartRays; ++index) {
      follow_from_face(model, target.flat_row, ray_of_fan(index, target.bounds, optics), index,
                       [&](const RaySegment& leg) {
                         if (leg.history.last_scatter >= 0) return NextMove::prune;
                         legs.push_back(leg);
                         return NextMove::go_on;
                       });
    }
    return legs;
  };
  std::vector<std::future<std::vector<RaySegment>>> parts;
  for (u32 first = 0; first < (optics.empty() ? 1 : 2) * kFanRays; first += kPartRays)
    parts.push_back(std::async(std::launch::async, follow_part, first));
  for (auto& part : parts)
    for (const RaySegment& leg : part.get()) add(leg);
}

void Sightlines::add(const RaySegment& leg) {
  legs_.push_back(leg);
  for (Bundles* bundles : {&by_label_[leg.label], &all_}) {
    Bundle& bundle = (*bundles)[route_of(leg)];
    bundle.lines.push_back({leg.to, -leg.direction});
    bundle.power += leg.power;
  }
}

std::vector<AimRow<double>> Sightlines::aims_of(const Bundles& bundles) const {
  std::vector<AimRow<double>> aims;
  if (bundles.contains(0)) aims.push_back(direct_);
  std::multimap<double, u64, std::greater<>> images;
  for (const auto& [route, bundle] : bundles)
    if (route != 0) images.emplace(bundle.power, route);
  for (const auto& [power, route] : images | std::views::take(kMaxImages)) {
    const auto& lines = bundles.at(route).lines.size() >= kFewestLines ? bundles.at(route).lines : all_.at(route).lines;
    if (power < kFaintestImage * images.begin()->first || lines.size() < 4) continue;
    if (const AimRow<double> ball = ball_ahead_of(lines); std::isfinite(ball.radius + length(ball.center)))
      aims.push_back(ball);
  }
  if (aims.empty()) aims.push_back(direct_);
  return aims;
}

std::vector<AimRow<double>> Sightlines::from_face(int label) const {
  const auto found = by_label_.find(reach(label) ? label : -1);
  Bundles bundles = found != by_label_.end() ? found->second : Bundles{};
  if (!reach(label)) bundles.try_emplace(0);
  return aims_of(bundles);
}

std::vector<AimRow<double>> Sightlines::from_source(const Box& source) const {
  constexpr double kNearAngle = 0.1;
  const Point center = source.pose.origin;
  Bundles bundles;
  for (const RaySegment& leg : legs_) {
    const double along = dot(center - leg.from, leg.direction);
    const Point nearest = leg.from + leg.direction * (leg.escapes ? along : min(along, length(leg.to - leg.from)));
    if (along < 0 || length(nearest - center) > length(source.half) + kNearAngle * along) continue;
    Bundle& bundle = bundles[route_of(leg)];
    bundle.lines.push_back({nearest, -leg.direction});
    bundle.power += leg.power;
  }
  return aims_of(bundles);
}

}  // namespace fulgor::optics
