#include "geometry/contour.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "geometry/box.hpp"

namespace fulgor {
namespace {

constexpr std::size_t kMaxChords = 10'000;
constexpr double kUsualTolerance = 1e-5;  ///< Of the shape's size.

/// The outlines of a revolved shape are circles. A parabola stays far closer to one than its chord does.
constexpr double kChordGapsPerOutlineError = 30;

Point in_plane(std::array<double, 2> p) { return {p[0], p[1], 0}; }

ConicArc circle_through(Point from, Point through, Point to, const Origin& origin) {
  const Point u = through - from;
  const Point v = to - through;
  const double turn = 2 * std::atan2(cross(u, v).z, dot(u, v));
  if (!(std::abs(cross(u, v).z) > 1e-9 * length(u) * length(v)))
    throw InputError(origin.of("through"), "through is in line with the ends of its arc", "Give a point off that line");
  return ConicArc::circle(from, to, turn);
}

class ContourMaker {
 public:
  ContourMaker(NamedProfile profile, std::optional<double> tolerance, const Origin& origin, Faces faces)
      : profile_(std::move(profile)), origin_(origin) {
    Bounds bounds;
    for (const ProfilePoint& point : profile_.points)
      for (const auto& p : {point.to, point.through.value_or(point.to)}) bounds.add({in_plane(p), in_plane(p)});
    contour_.is_closed = profile_.is_closed;
    contour_.extrusion = profile_.extrusion;
    contour_.tolerance = tolerance.value_or(kUsualTolerance * max(length(bounds.high - bounds.low), bounds.high.x / 8));
    if (faces == Faces::true_surfaces && !profile_.extrusion) contour_.tolerance *= kChordGapsPerOutlineError;
    contour_.most_turn = faces == Faces::true_surfaces ? kMaxTurnOfEdge : kPi<double>;
  }

  Contour make() {
    for (std::size_t i = 1; i < profile_.points.size(); ++i)
      add_span(profile_.names[i], in_plane(profile_.points[i - 1].to), profile_.points[i]);
    if (contour_.spans.empty())
      throw InputError(origin_.of("profile"), "the profile has no length", "Give two different points");
    if (contour_.is_closed) turn_counterclockwise();
    return std::move(contour_);
  }

 private:
  void add_span(const std::string& name, Point from, const ProfilePoint& end) {
    const Point to = in_plane(end.to);
    if (!end.through && !end.control) {
      if (length(to - from) > 0)
        contour_.spans.push_back(
            {name, {from, to}, {right_of(to - from), right_of(to - from)}, {}, ConicArc::line(from, to)});
      return;
    }
    if (end.control && cross(in_plane(*end.control) - from, to - from).z == 0)
      throw InputError(end.origin.of("control"), "control is in line with the ends of its curve",
                       "Give a point off that line");
    const ConicArc arc = end.through ? circle_through(from, in_plane(*end.through), to, end.origin)
                                     : ConicArc::bezier(from, in_plane(*end.control), to, end.weight);
    contour_.spans.push_back({name, {from}, {right_of(arc.at(0).direction)}, {}, arc});
    add_chords(0, 1);
    contour_.spans.back().points.back() = to;
  }

  void add_chords(double from, double to) {
    Span& span = contour_.spans.back();
    const auto& curve = span.arc.at;
    const Line<double> end = curve(to);
    const Point start = span.points.back();
    const Point middle = curve((from + to) / 2).origin;
    const double sag = std::abs(dot(middle - start, right_of(end.origin - start)));
    const bool turns_far = dot(span.normals.back(), right_of(end.direction)) < std::cos(contour_.most_turn);
    if (to - from > 0.3 || sag > contour_.tolerance || turns_far) {
      add_chords(from, (from + to) / 2);
      add_chords((from + to) / 2, to);
      return;
    }
    if (++chords_ > kMaxChords)
      throw InputError(origin_.of("tolerance"), formatted("the profile needs over {} chords", kMaxChords),
                       "Give a larger tolerance");
    span.points.push_back(end.origin);
    span.middles.push_back(middle);
    span.normals.push_back(right_of(end.direction));
  }

  void turn_counterclockwise() {
    std::vector<std::array<Point, 2>> chords;
    const double area = area_within(contour_);
    for (const Span& span : contour_.spans)
      for (std::size_t i = 1; i < span.points.size(); ++i) chords.push_back({span.points[i - 1], span.points[i]});
    const auto straddles = [](const std::array<Point, 2>& a, const std::array<Point, 2>& b) {
      return cross(a[1] - a[0], b[0] - a[0]).z * cross(a[1] - a[0], b[1] - a[0]).z < 0;
    };
    for (std::size_t i = 0; i < chords.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        if (straddles(chords[i], chords[j]) && straddles(chords[j], chords[i]))
          throw InputError(
              origin_.of("profile"),
              formatted("the profile crosses itself after [{:.6g}, {:.6g}]", chords[i][0].x, chords[i][0].y),
              "Give its points in order round the outline. It is closed by a straight line");
    }
    if (area == 0)
      throw InputError(origin_.of("profile"), "the profile encloses nothing",
                       "Give at least three points that are not in line");
    if (area > 0) return;
    std::ranges::reverse(contour_.spans);
    for (Span& span : contour_.spans) {
      std::ranges::reverse(span.points);
      std::ranges::reverse(span.normals);
      std::ranges::reverse(span.middles);
      for (Point& normal : span.normals) normal = -normal;
    }
  }

  NamedProfile profile_;
  const Origin& origin_;
  Contour contour_{};
  std::size_t chords_ = 0;
};

}  // namespace

double area_within(const Contour& contour) {
  double twice = 0;
  for (const Span& span : contour.spans)
    for (std::size_t i = 1; i < span.points.size(); ++i) twice += cross(span.points[i - 1], span.points[i]).z;
  return twice / 2;
}

Contour contour_of(NamedProfile profile, std::optional<double> tolerance, const Origin& origin, Faces faces) {
  return ContourMaker(std::move(profile), tolerance, origin, faces).make();
}

}  // namespace fulgor
