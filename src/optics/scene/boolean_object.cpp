#include "optics/scene/boolean_object.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "geometry/shapes/shape_type.hpp"
#include "io/mesh/boolean_request.hpp"

namespace fulgor::optics {

void check_booleans(const Object& object) {
  const auto& [unite, intersect, subtract] = object.booleans;
  if (!object.booleans.empty() && object.shape.kind == ShapeKind::prescription)
    throw InputError(object.origin.place, "a prescription cannot take part in a Boolean",
                     "Give the lens as a revolution");
  for (const std::vector<Operand>* operands : {&unite, &intersect, &subtract}) {
    for (const Operand& operand : *operands) {
      const Origin& at = operand.origin;
      if (operand.name.empty() || operand.name.find('.') != std::string::npos)
        throw InputError(at.of("name"), formatted("the name is {}", in_quotes(operand.name)),
                         "Give one with no full stop");
      if (!type_of(operand.shape).has_inside || operand.shape.kind == ShapeKind::prescription)
        throw InputError(
            at.of("shape"),
            formatted("{} is a {}, which has no single inside", in_quotes(operand.name), type_of(operand.shape).word),
            "Give a solid, such as a box or a cylinder that reaches through the object");
      check_shape(at, operand.shape);
    }
  }
}

Object with_booleans_done(const Object& object, LengthUnit unit, Diagnostics& diagnostics) {
  check_shape(object.origin, object.shape);
  check_booleans(object);
  Object done = object;
  done.booleans = {};
  done.shape = {
      .kind = ShapeKind::mesh,
      .mesh = std::make_shared<const Mesh>(boolean_mesh(
          object.name, object.origin, object.shape, object.material.index() != 0, object.booleans, unit, diagnostics)),
      .smooth = object.shape.smooth};
  return done;
}

}  // namespace fulgor::optics
