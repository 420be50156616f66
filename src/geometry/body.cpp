#include "geometry/body.hpp"

namespace fulgor {

Box Body::bounds() const {
  Bounds all;
  for (const BodyFace& face : faces) all.add(Bounds::of(face.bounds()));
  return all.box();
}

Body centered(Body body) {
  body.center = body.bounds().pose.origin;
  for (BodyFace& face : body.faces) face.patch.pose.origin = face.patch.pose.origin - body.center;
  return body;
}

}  // namespace fulgor
