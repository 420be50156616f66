#include "optics/scene/probed_form.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/build/tree_builder.hpp"
#include "geometry/facets.hpp"

namespace fulgor::optics {
namespace {

constexpr int kProbedAround = 128;

Triangulation searchable_facets(Body body) {
  // An odd turn keeps the edges of facets off the planes in which scenes are laid out.
  for (BodyFace& face : body.faces)
    if (!face.patch.outline) face.patch.pose = face.patch.pose * turned_about(2, 0.37);
  const Triangulation loose = facets_of(body, kProbedAround);
  std::vector<Bounds> boxes(loose.triangles.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = loose.bounds(i);
  Triangulation made{.vertices = loose.vertices, .tree = build_bvh(boxes, 1)};
  for (const std::uint32_t i : made.tree.order) {
    made.triangles.push_back(loose.triangles[i]);
    made.face_of.push_back(loose.face_of[i]);
  }
  return made;
}

}  // namespace

ProbedForm::ProbedForm(const Form& form)
    : form_(form),
      facets_(form.body.mesh ? form.body.mesh : std::make_shared<const Triangulation>(searchable_facets(form.body))) {
  for (const BodyFace& face : form.body.faces) {
    errors_.push_back(form.body.mesh ? 0 : facet_error(face.patch, kProbedAround));
  }
  for (std::size_t i = 0; i < facets_->thicknesses.size(); ++i)
    errors_[facets_->face_of[i]] = max(errors_[facets_->face_of[i]], facets_->thicknesses[i]);
  for (const double error : errors_) most_error_ = max(most_error_, error);
}

Offset ProbedForm::offset(int triangle, Point point) const {
  if (!form_.body.mesh) return offset_from(form_.body.faces[face_of(triangle)].patch, point);
  const Foot<double> foot = facets_->foot(triangle, point);
  return {foot.height, foot.normal};
}

std::optional<Point> ProbedForm::on_face(int triangle, Point point) const {
  if (form_.body.mesh) return facets_->is_curved() ? facets_->foot(triangle, point).point : point;
  for (int step = 0; step < 3; ++step) {
    const auto [distance, normal] = offset(triangle, point);
    point = point - normal * distance;
  }
  return within_limits(form_.body.faces[face_of(triangle)].patch, point) ? std::optional(point) : std::nullopt;
}

bool ProbedForm::holds(Point point, double clearance, std::size_t& work) const {
  const double reach = length(point) + 2 * form_.size();
  for (const Point direction : {Point{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
    const Point end = point + direction * reach;
    double nearest = kFar<double>;
    bool is_inside = false;
    facets_->tree.each_in({Bounds::least(point, end), Bounds::most(point, end)}, [&](int triangle) {
      work += 1;
      const auto [a, b, c] = facets_->corners(triangle);
      const Point normal = facets_->area_normal(triangle);
      const double facing = dot(normal, direction);
      const double distance = dot(normal, a - point) / facing;
      const auto is_within = [&](Point p, Point q) {
        return dot(cross(p - point, q - point), direction) * facing >= 0;
      };
      if (!(distance >= 0 && distance < nearest && is_within(a, b) && is_within(b, c) && is_within(c, a))) return;
      nearest = distance;
      is_inside = is_solid_on(triangle, facing < 0 ? 0 : 1);
    });
    if (!is_inside || nearest <= clearance) return false;
  }
  return true;
}

}  // namespace fulgor::optics
