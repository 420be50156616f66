#include "optics/analysis/transmittance.hpp"

#include "geometry/facets.hpp"
#include "optics/scene/assembly.hpp"

namespace fulgor::optics {

std::map<std::string, double> transmittance_factors(const Scene& scene) {
  if (scene.sources.size() != 1) return {};
  const Source& source = scene.sources.front();
  if (source.type != SourceType::beam && source.type != SourceType::sun) return {};
  const Assembly assembly = assemble(scene);
  const Point half = assembly.parts.at(assembly.sources.front().part).form->bounds.half;
  const double hole = source.inner_radius > 0 ? square(source.inner_radius / source.radius.front()) : 0;
  const double area = half.x * half.y * (source.size.empty() ? kPi<double> * (1 - hole) : 4);

  std::map<std::string, double> factors;
  for (const Form& form : assembly.forms)
    for (std::size_t face = 0; face < form.looks.size(); ++face)
      if (form.looks[face].detector)
        factors[form.looks[face].detector_name] = area / area_of(form.body.faces[face].patch);
  return factors;
}

}  // namespace fulgor::optics
