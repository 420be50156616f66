// A form as triangles in a tree, for asking on the host what lies where. Points are in the form's frame.
#pragma once

#include <memory>

#include "geometry/patch_offset.hpp"
#include "optics/scene/form.hpp"

namespace fulgor::optics {

class ProbedForm {
 public:
  explicit ProbedForm(const Form& form);

  [[nodiscard]] const Form& form() const { return form_; }
  [[nodiscard]] const Triangulation& facets() const { return *facets_; }
  [[nodiscard]] int face_of(int triangle) const { return int(facets_->face_of[triangle]); }

  /// The most that a triangle strays from the true face; and that any does.
  [[nodiscard]] double error(int triangle) const { return errors_[face_of(triangle)]; }
  [[nodiscard]] double most_error() const { return most_error_; }

  /// From the true surface that a triangle stands for, without its limits.
  [[nodiscard]] Offset offset(int triangle, Point point) const;

  /// The point of the true face that is next to a point of a triangle, if the face reaches there.
  [[nodiscard]] std::optional<Point> on_face(int triangle, Point point) const;

  [[nodiscard]] bool is_solid_on(int triangle, int side) const {
    return form_.is_solid(form_.body.faces[face_of(triangle)].sides.at(side).cell);
  }

  /// Whether a point is in a solid, and farther than `clearance` along each axis from every face.
  /// The triangles that were tried are added to `work`.
  [[nodiscard]] bool holds(Point point, double clearance, std::size_t& work) const;

 private:
  const Form& form_;
  std::shared_ptr<const Triangulation> facets_;
  std::vector<double> errors_;  ///< By face.
  double most_error_ = 0;
};

}  // namespace fulgor::optics
