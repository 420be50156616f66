#include "optics/scene/overlaps.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "geometry/build/tree_builder.hpp"
#include "optics/scene/interference.hpp"

namespace fulgor::optics {
namespace {

/// Faces closer than this share of their objects' size touch, as they do in a trace in single precision.
constexpr double kTouchingShare = 1e-6;

/// In tests of a triangle.
constexpr std::size_t kWorkToMakeFacet = 20;
constexpr std::size_t kWorkToPairParts = 20;

class OverlapSearch {
 public:
  OverlapSearch(const Assembly& assembly, std::size_t most_work) : assembly_(assembly), most_work_(most_work) {}

  Overlaps run() {
    std::vector<Bounds> boxes;
    for (const Part& part : assembly_.parts_in({0, assembly_.object_part_count}))
      boxes.push_back(Bounds::of(part.pose * part.form->bounds.grown(2 * kTouchingShare * part.form->size())));
    if (boxes.empty()) return {};
    const Bvh tree = build_bvh(boxes, 1);
    for (std::size_t a = 0; a < boxes.size() && work_ < most_work_; ++a) {
      std::set<std::size_t> near;
      tree.each_in(boxes[a], [&](int row) {
        if (const std::size_t b = tree.order[row]; b > a && boxes[a].meets(boxes[b])) near.insert(b);
      });
      for (const std::size_t b : near)
        if (work_ < most_work_) compare(assembly_.parts[a], assembly_.parts[b]);
    }
    return {std::move(found_), work_ < most_work_};
  }

 private:
  using Arrangement = std::tuple<const Form*, const Form*, std::array<double, 9>>;

  static Arrangement arrangement_of(const Part& a, const Part& b, const Pose& b_in_a, double gap) {
    const Point p = b_in_a.origin * (16 / gap);
    const Point x = b_in_a.axes.x * (16 / kTouchingShare), y = b_in_a.axes.y * (16 / kTouchingShare);
    std::array steps{p.x, p.y, p.z, x.x, x.y, x.z, y.x, y.y, y.z};
    for (double& step : steps) step = std::round(step);
    return {a.form, b.form, steps};
  }

  const ProbedForm& probed(const Form& form) {
    const auto [found, is_new] = probed_.try_emplace(&form, form);
    if (is_new && !form.body.mesh) work_ += kWorkToMakeFacet * found->second.facets().triangles.size();
    return found->second;
  }

  void compare(const Part& a, const Part& b) {
    work_ += kWorkToPairParts;
    const double gap = kTouchingShare * (a.form->size() + b.form->size());
    const Pose b_in_a = a.pose.inverse() * b.pose;
    if (flagged_.contains({a.object, b.object}) || length(b_in_a.origin) > a.form->reach + b.form->reach + gap ||
        !overlap(a.form->bounds.grown(gap), b_in_a * b.form->bounds))
      return;
    if (!tried_.insert(arrangement_of(a, b, b_in_a, gap)).second) return;  // An array repeats a few.
    const auto meeting = meeting_of(probed(*a.form), probed(*b.form), b_in_a, gap, work_, most_work_);
    if (!meeting) return;
    flagged_.insert({a.object, b.object});
    Overlap& added = found_.emplace_back(meeting->kind);
    added.objects = {assembly_.objects[a.object].name, assembly_.objects[b.object].name};
    added.at = a.pose.to_parent(meeting->at);
    if (meeting->kind != OverlapKind::solids)
      added.faces = {a.form->body.faces[meeting->faces[0]].name, b.form->body.faces[meeting->faces[1]].name};
  }

  const Assembly& assembly_;
  std::size_t most_work_;
  std::size_t work_ = 0;
  std::map<const Form*, ProbedForm> probed_;
  std::set<Arrangement> tried_;
  std::set<std::pair<int, int>> flagged_;
  std::vector<Overlap> found_;
};

}  // namespace

Overlaps find_overlaps(const Assembly& assembly, std::size_t most_work) {
  return OverlapSearch(assembly, most_work).run();
}

}  // namespace fulgor::optics
