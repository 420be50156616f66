#include "optics/scene/interference.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace fulgor::optics {
namespace {

using Trio = std::array<Point, 3>;

/// The points of each form that are tried for lying in the other.
constexpr std::size_t kMaxDepthProbes = 200;

/// The sides of a surface on which points were seen.
struct SidesSeen {
  bool front = false, back = false;

  void add(double distance, double gap) { front |= distance > gap, back |= distance < -gap; }
  void add(SidesSeen other) { front |= other.front, back |= other.back; }
  [[nodiscard]] bool both() const { return front && back; }
};

/// What is left of a triangle as planes cut pieces off it.
class Remnant {
 public:
  explicit Remnant(const Trio& corners) : points_{corners[0], corners[1], corners[2]} {}

  /// Keeps what is at least `depth` along `normal` from `origin`.
  void keep(Point origin, Point normal, double depth) {
    const Remnant old = *this;
    count_ = 0;
    for (std::size_t i = 0; i < old.count_ && count_ + 2 <= points_.size(); ++i) {
      const Point p = old.points_[i], q = old.points_[(i + 1) % old.count_];
      const double from = dot(p - origin, normal) - depth, to = dot(q - origin, normal) - depth;
      if (from >= 0) points_[count_++] = p;
      if ((from >= 0) != (to >= 0)) points_[count_++] = p + (q - p) * (from / (from - to));
    }
  }

  /// Keeps what is within `height` of a triangle's plane, and `inset` inside its edges.
  void keep_on(const Trio& corners, double height, double inset) {
    const Point normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    keep(corners[0], normal, -height);
    keep(corners[0], -normal, -height);
    for (std::size_t i = 0; i < 3 && count_ > 0; ++i)
      keep(corners[i], normalized(cross(normal, corners[(i + 1) % 3] - corners[i])), inset);
  }

  /// Unset if it is no wider than `least`.
  [[nodiscard]] std::optional<Point> middle(double least) const {
    Point sum;
    double width = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      sum = sum + points_[i];
      width = max(width, length(points_[i] - points_[0]));
    }
    return width > least ? std::optional(sum * (1.0 / double(count_))) : std::nullopt;
  }

 private:
  std::array<Point, 10> points_;
  std::size_t count_ = 3;
};

/// Triangles only show where to look. Every verdict is taken from the true faces, or allows for the triangles' error.
class Encounter {
 public:
  Encounter(const ProbedForm& a, const ProbedForm& b, const Pose& b_in_a, double gap, std::size_t& work,
            std::size_t most_work)
      : a_(a), b_(b), b_in_a_(b_in_a), gap_(gap), work_(work), most_work_(most_work) {}

  std::optional<Meeting> find() {
    if (const auto at = point_in_both(b_, a_, b_in_a_)) return Meeting{OverlapKind::solids, {}, *at};
    if (const auto at = point_in_both(a_, b_, b_in_a_.inverse()))
      return Meeting{OverlapKind::solids, {}, b_in_a_.to_parent(*at)};
    b_.facets().tree.each_in(Bounds::of(a_.form().bounds.grown(gap_), b_in_a_), [&](int j) {
      if (crossing_ || ++work_ >= most_work_) return;
      Trio corners = b_.facets().corners(j);
      Bounds near;
      for (Point& corner : corners) {
        corner = b_in_a_.to_parent(corner);
        near.add({corner - Point{gap_, gap_, gap_}, corner + Point{gap_, gap_, gap_}});
      }
      a_.facets().tree.each_in(near, [&](int i) {
        work_ += 1;
        if (!crossing_ && near.meets(a_.facets().bounds(i))) compare(i, j, corners);
      });
    });
    return crossing_ ? crossing_ : coinciding_;
  }

 private:
  /// Tries points just under the faces of `from`, which stands at `pose` in `into`. The answer is in that frame.
  std::optional<Point> point_in_both(const ProbedForm& from, const ProbedForm& into, const Pose& pose) {
    const auto is_air = [](int medium) { return medium == kAir; };
    if (std::ranges::all_of(from.form().media, is_air) || std::ranges::all_of(into.form().media, is_air)) return {};
    std::vector<int> near;
    from.facets().tree.each_in(Bounds::of(into.form().bounds, pose), [&](int triangle) { near.push_back(triangle); });
    work_ += near.size();
    const double clearance = 2 * (gap_ + from.most_error() + into.most_error());
    for (std::size_t i = 0; i < near.size(); i += near.size() / kMaxDepthProbes + 1) {
      const auto [p, q, r] = from.facets().corners(near[i]);
      const Point normal = normalized(from.facets().area_normal(near[i]));
      for (int side = 0; side < 2; ++side) {
        const Point point = (p + q + r) * (1.0 / 3) + normal * ((side == 0 ? 2 : -2) * clearance);
        if (from.is_solid_on(near[i], side) && into.holds(pose.to_parent(point), clearance, work_) &&
            from.holds(point, clearance, work_))
          return pose.to_parent(point);
      }
    }
    return {};
  }

  /// Triangle `i` of the first, and `j` of the second, whose corners are given in the frame of the first.
  void compare(int i, int j, const Trio& b_corners) {
    const Trio a_corners = a_.facets().corners(i);
    Remnant shared(b_corners);
    shared.keep_on(a_corners, gap_, 0);
    work_ += 2;
    const auto middle = shared.middle(8 * gap_);
    if (!middle) return;

    SidesSeen of_a, of_b;  // Where the first was seen from the second, and the reverse.
    const auto see_a = [&](Point p) { of_a.add(b_.offset(j, b_in_a_.to_local(p)).distance, gap_); };
    const auto see_b = [&](Point p) { of_b.add(a_.offset(i, p).distance, gap_); };
    std::ranges::for_each(a_corners, see_a);
    std::ranges::for_each(b_corners, see_b);
    const auto on_a = a_.on_face(i, *middle);
    const auto on_b = b_.on_face(j, b_in_a_.to_local(*middle));
    if (!on_a || !on_b) return;
    see_a(*on_a);
    see_b(b_in_a_.to_parent(*on_b));
    if (!of_a.front && !of_a.back && !of_b.front && !of_b.back) {
      add_coinciding(i, j, b_corners);
      return;
    }

    // A face may pass through another just along the edges of its triangles, so the sides are gathered over them.
    const std::array faces{a_.face_of(i), b_.face_of(j)};
    auto& [all_of_a, all_of_b] = seen_[faces];
    if (of_b.both()) all_of_a.add(of_a);
    if (of_a.both()) all_of_b.add(of_b);
    if (!all_of_a.both() && !all_of_b.both()) return;
    const bool are_solids =
        !a_.form().is_thin(a_.form().body.faces[faces[0]]) && !b_.form().is_thin(b_.form().body.faces[faces[1]]);
    crossing_ = Meeting{are_solids ? OverlapKind::solids : OverlapKind::crossing, faces, *middle};
  }

  void add_coinciding(int i, int j, const Trio& b_corners) {
    if (coinciding_) return;
    Remnant shared(b_corners);
    const double margin = 2 * gap_ + a_.error(i) + b_.error(j);
    shared.keep_on(a_.facets().corners(i), margin, margin);
    const auto middle = shared.middle(gap_);
    if (!middle) return;
    // Two solids that touch share one interface, as they are meant to.
    const auto is_thin = [](const ProbedForm& form, int k) {
      return !form.is_solid_on(k, 0) && !form.is_solid_on(k, 1);
    };
    if (is_thin(a_, i) || is_thin(b_, j))
      coinciding_ = Meeting{OverlapKind::coinciding, {a_.face_of(i), b_.face_of(j)}, *middle};
  }

  const ProbedForm& a_;
  const ProbedForm& b_;
  Pose b_in_a_;
  double gap_;
  std::size_t& work_;
  std::size_t most_work_;
  std::map<std::array<int, 2>, std::pair<SidesSeen, SidesSeen>> seen_;
  std::optional<Meeting> crossing_, coinciding_;
};

}  // namespace

std::optional<Meeting> meeting_of(const ProbedForm& first, const ProbedForm& second, const Pose& pose, double gap,
                                  std::size_t& work, std::size_t most_work) {
  return Encounter(first, second, pose, gap, work, most_work).find();
}

}  // namespace fulgor::optics
